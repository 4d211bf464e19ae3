package party_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestASwissOfTwoGameTiesKeepsItsStartsThroughRestarts(t *testing.T) {
	const players, rounds = 5, 3
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	guests := map[int]partygoer.Visitor{}
	for i, name := range names(players) {
		guests[i+1] = host.Bring(name)
	}
	host.Command("start", "settings", client.Object{
		"format": "swiss", "rounds": rounds, "games": 2, "fairStart": true, "repetition": true,
		"clock": client.Object{"initialMs": 600_000},
	})

	starts := map[[2]int][]game.Move{} // by elephants and rhinos
	points := map[int]float64{}
	for step := range 2 * rounds {
		if step == 1 || step == 4 { // in the middle of a tie, and between two rounds
			s.Restart()
		}
		called := host.Await("two calls", func(s partygoer.State) bool {
			guests[1].Command("rest", "on", false) // any word from a guest ends the wait that follows an outage
			return len(s.Results) == 2*step && len(s.Games) == 2
		})
		for _, g := range called.Games {
			guests[g.Players["e"]].Command("ready", "game", g.ID)
			guests[g.Players["r"]].Command("ready", "game", g.ID)
		}
		for _, g := range host.Await("two rooms", func(s partygoer.State) bool { return s.Playing(2) }).Games {
			e, r := g.Players["e"], g.Players["r"]
			var room struct {
				Moves      []game.Move
				Repetition bool
			}
			client.Check(t, host.Call(http.MethodGet, "/api/rooms/"+g.Room, nil, &room))
			equal(t, "a fair start, and draws by repetition", len(room.Moves) > 0 && room.Repetition, true)
			equal(t, "these two have met on these sides", starts[[2]int{e, r}] != nil, false)
			starts[[2]int{e, r}] = room.Moves
			if step%2 == 1 {
				equal(t, "the second game's start", fmt.Sprint(room.Moves), fmt.Sprint(starts[[2]int{r, e}]))
			}

			loser := client.Must(guests[max(e, r)].Join(g.Room))(t)
			client.Check(t, loser.Send(client.Object{"type": "resign"}))
			client.Must(loser.Await("ended"))(t)
			loser.Close()
			points[min(e, r)]++
		}
	}

	equal(t, "results, which list no bye", len(host.Await("the end", partygoer.State.Finished).Results), 4*rounds)
	var end struct {
		Standings struct {
			Order []string
			Rows  []struct {
				Member, Byes int
				Points       float64
			}
		}
	}
	client.Check(t, host.Call(http.MethodGet, "/api/parties/"+host.Party, nil, &end))
	equal(t, "the order", end.Standings.Order, "[points buchholz berger wins]")
	var byes []int
	for _, row := range end.Standings.Rows {
		equal(t, "points", row.Points, points[row.Member]+2*float64(row.Byes))
		byes = append(byes, row.Byes)
	}
	slices.Sort(byes)
	equal(t, "byes", byes, "[0 0 1 1 1]")
}
