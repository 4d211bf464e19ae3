package party_test

import (
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// startGame pairs two guests in a knockout, and connects both to its room.
func startGame(t *testing.T, host partygoer.Visitor) (game partygoer.Game, ada, bo *client.Conn) {
	t.Helper()
	guests := []partygoer.Visitor{host.Bring("Ada"), host.Bring("Bo")}
	host.Start("knockout")
	for _, guest := range guests {
		guest.Command("ready")
	}
	game = host.Await("the room", func(s partygoer.State) bool { return s.Playing(1) }).Games[0]
	return game, client.Must(guests[0].Join(game.Room))(t), client.Must(guests[1].Join(game.Room))(t)
}

func TestTheHostsPowersReachIntoARoom(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	game, ada, bo := startGame(t, host)

	host.Command("mute", "member", 1)
	host.Command("rename", "member", 1, "name", "Adele")
	equal(t, "the name in the room", client.Must(bo.Await("renamed"))(t).Field("name"), "Adele")
	host.State() // the party has finished with the room once it answers again
	client.Check(t, ada.Send(client.Object{"type": "chat", "text": "boo"}))
	equal(t, "a muted guest's chat", client.Must(ada.Await("error", "chat"))(t).Field("code"), "not_allowed")

	host.Command("remove", "member", 1)
	winner := client.Must(bo.Await("ended"))(t).Field("winner")
	equal(t, "who wins the room's game", game.Players[winner], 2)
	equal(t, "who wins the knockout", host.Await("the end", partygoer.State.Finished).Standings.Rows[0].Member, 2)
}

func TestAGameIsPlayedOnceThroughARestart(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	game, ada, _ := startGame(t, host)
	client.Check(t, ada.Send(client.Object{"type": "resign"}))
	client.Must(ada.Await("ended"))(t)
	s.Restart()
	end := host.Await("the end", partygoer.State.Finished)
	equal(t, "results", len(end.Results), 1)
	equal(t, "the room", end.Results[0].Room, game.Room)
	equal(t, "the winner", game.Players[end.Results[0].Outcome], 2)
}

func TestComputersPlayATournamentByThemselves(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	host.Command("bot", "level", 1)
	host.Command("bot", "level", 1)
	host.Start("roundRobin")
	room := host.Await("the room", func(s partygoer.State) bool { return s.Playing(1) }).Games[0].Room
	client.Must(client.Must(host.Join(room))(t).AwaitState("two moves", func(s client.State) bool { return len(s.Moves) >= 2 }))(t)
}

func TestBadRequestsAreRefusedAndChangeNothing(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := host.Bring("Ada")
	commands := "/api/parties/" + host.Party + "/commands"
	for body, status := range map[string]int{
		`nonsense`: 400, `{}`: 400, `{"type":"dance"}`: 400, `{"type":"rename","name":" "}`: 400, `{"type":"challenge","member":"2"}`: 400,
		`{"type":"challenge","member":9}`: 404, `{"type":"start"}`: 403, `{"type":"code","member":1}`: 403, `{"type":"ready"}`: 409,
	} {
		refusedWith(t, status, body, ada.Call(http.MethodPost, commands, body, nil))
	}
	refusedWith(t, 401, "no token", client.Guest{URL: s.URL}.Call(http.MethodPost, commands, `{"type":"join","name":"Bo"}`, nil))
	refusedWith(t, 403, "a guest's choice of address", ada.Call(http.MethodPost, "/api/parties/"+host.Party+"/address", `{}`, nil))
	refusedWith(t, 404, "a room's id", ada.Call(http.MethodGet, "/api/parties/"+client.Must(ada.NewRoom(nil))(t), nil, nil))
	refusedWith(t, 404, "a party's id", ada.Call(http.MethodGet, "/api/rooms/"+host.Party, nil, nil))
	equal(t, "members", host.State().Members, "[{Ada true false false false}]")

	address := client.Must(host.Do(http.MethodGet, "/api/parties/"+host.Party+"/address", nil))(t)
	equal(t, "a public server's addresses are shown", strings.Contains(address.Body, "candidates"), false)
}

func TestWrongRejoinCodesAreSlowedDown(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	host.Bring("Ada")
	code := host.Command("code", "member", 1)
	newPhone := partygoer.Visit(t, s.URL, host.Party)
	var err error
	for range 100 {
		if _, err = newPhone.Try("rejoin", "secret", "AAAAAA"); strings.Contains(err.Error(), "rate_limited") {
			break
		}
	}
	refusedWith(t, 429, "one mistake too many", err)
	wait.For(t, "the right code to be heard", func() bool {
		_, err := newPhone.Try("rejoin", "secret", strings.ToLower(code))
		return err == nil
	})
	equal(t, "the new phone's place", newPhone.State().You.Member, 1)
}
