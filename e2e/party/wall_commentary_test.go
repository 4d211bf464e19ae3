package party_test

import (
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

func TestTheWallTellsOfThreatsExceptInATournament(t *testing.T) {
	s := server.Start(t)
	wall := browser.New(t, "the wall", oldProjector)
	for _, c := range []struct {
		format, says string
		arrows       int
	}{{"friendly", "threatens to push the rock on b5 off", 1}, {"knockout", "pushes a rock to the edge, on b5.", 0}} {
		host, _ := partygoer.Open(t, s.URL)
		guests := []partygoer.Visitor{host.Bring("Ada"), host.Bring("Bo")}
		if c.format == "friendly" {
			guests[0].Command("seek")
			guests[1].Command("seek")
		} else {
			host.Start(c.format)
		}
		for _, guest := range guests {
			if called, side := guest.State().Mine(); called.Room == "" && side != "" {
				guest.Command("ready")
			}
		}
		game := host.Await("the room", func(s partygoer.State) bool { return s.Playing(1) }).Games[0]
		wall.Go(host.Lobby() + "/wall")

		var players []*client.Conn
		for _, side := range []string{"e", "r"} {
			players = append(players, client.Must(guests[game.Players[side]-1].Join(game.Room))(t))
		}
		for ply, move := range shortGame[:7] {
			client.Must(players[ply%2].AwaitState("the turn", func(s client.State) bool { return len(s.Moves) == ply }))(t)
			client.Check(t, players[ply%2].Move(move))
		}
		wall.SeeText(".featured .tile-commentary", c.says)
		equal(t, "the arrows in a "+c.format, wall.Count(".board-remark .arrow"), c.arrows)
		inspect(t, wall, "wall-commentary-"+c.format)
	}
}
