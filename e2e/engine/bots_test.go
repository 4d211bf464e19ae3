package engine_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
	"siam/game"
)

// playElephants makes random moves until the game is over, or has so many plies.
func playElephants(t *testing.T, ada *client.Conn, plies int) client.State {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	for {
		state := client.Must(ada.AwaitState("Ada's turn", func(s client.State) bool {
			return s.Result != nil || s.Position.Turn() == game.Elephants
		}))(t)
		if state.Result != nil || len(state.Moves) >= plies {
			return state
		}
		// A fallen rock ends the game one message after its move.
		if _, outcome, _ := (game.Record{Rules: state.Rules, Moves: state.Moves}).Positions(); !outcome.Over {
			m := client.RandomMove(random, state.Rules, state.Position)
			client.Check(t, ada.Move(m.String()))
			continue
		}
		return client.Must(ada.AwaitState("the end", func(s client.State) bool { return s.Result != nil }))(t)
	}
}

func seatAda(t *testing.T, url string, settings client.Object) (client.Guest, string, *client.Conn) {
	t.Helper()
	guest := client.Must(client.NewGuest(url))(t)
	room := client.Must(guest.NewRoom(settings))(t)
	ada := client.Must(guest.Join(room))(t)
	t.Cleanup(ada.Close)
	client.Check(t, ada.Sit("e", "Ada"))
	return guest, room, ada
}

func TestTheExampleBotPlaysAGame(t *testing.T) {
	source := filepath.Join(t.TempDir(), "bot.go")
	client.Check(t, os.WriteFile(source, []byte(tools.Example(t, "bots.md", "go")), 0o600))
	program := source + ".exe"
	if out, err := exec.Command("go", "build", "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	s := server.Start(t, "-rate-limit=false")
	_, room, ada := seatAda(t, s.URL, client.Object{"rules": client.Object{"entryPush": true}})
	var said strings.Builder
	bot := exec.CommandContext(t.Context(), program, s.URL+"/r/"+room, "r")
	bot.Stderr = &said
	client.Check(t, bot.Start())
	client.Must(ada.AwaitFunc("the bot to sit", func(m client.Message) bool { return m.Field("name") == "Example bot" }))(t)

	end := playElephants(t, ada, 1000)
	if err := bot.Wait(); err != nil || !strings.Contains(said.String(), "by "+end.Result.Reason) {
		t.Errorf("the game ended with %+v, and the bot with %v: %s", end.Result, err, &said)
	}
}

func TestTheComputerCarriesOnAfterACrashAndWins(t *testing.T) {
	s := server.Start(t)
	guest, room, ada := seatAda(t, s.URL, nil)
	client.Check(t, ada.Send(client.Object{"type": "bot", "side": "r", "level": 4}))
	client.Must(ada.AwaitFunc("the computer to sit", func(m client.Message) bool { return m.Field("bot") == "4" }))(t)

	client.Check(t, ada.Move("@a1N"))
	s.Kill()
	s.Restart()
	ada = client.Must(guest.Join(room))(t)
	defer ada.Close()
	if end := playElephants(t, ada, 100); end.Result == nil || *end.Result != (client.Result{Winner: "r", Reason: "rock"}) {
		t.Errorf("got %+v", end)
	}
}
