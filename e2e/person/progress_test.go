package person

import (
	"net/http"
	"regexp"
	"slices"
	"sync"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
	"siam/game/engine"
)

// solves notes some tasks as solved, and returns all that the guest's person has solved.
func solves(guest client.Guest, tasks ...string) ([]string, error) {
	notes := []client.Object{}
	for _, task := range tasks {
		notes = append(notes, client.Object{"type": "solved", "task": task})
	}
	var progress struct{ Solved []string }
	err := guest.Call(http.MethodPost, "/api/progress", client.Object{"notes": notes}, &progress)
	return progress.Solved, err
}

func TestProgressIsJoinedKeptAndPartedAgain(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, bo := client.Must(client.NewGuest(s.URL))(t), client.Must(client.NewGuest(s.URL))(t)
	has := func(who client.Guest, want ...string) {
		t.Helper()
		if got := client.Must(solves(who))(t); !slices.Equal(got, want) {
			t.Errorf("solved are %q, want %q", got, want)
		}
	}
	var tabs sync.WaitGroup
	for _, task := range []string{"puzzle/1", "puzzle/2", "win/1"} {
		tabs.Go(func() {
			if _, err := solves(ada, task); err != nil {
				t.Error(err)
			}
		})
	}
	tabs.Wait()
	client.Check(t, ada.Add(bo))
	client.Must(solves(bo, "stop/1"))(t)
	s.Kill()
	s.Restart()
	has(bo, "puzzle/1", "puzzle/2", "stop/1", "win/1")
	client.Check(t, bo.UndoJoin())
	has(ada, "puzzle/1", "puzzle/2", "win/1")
	has(bo, "stop/1")
}

// playLevelOne plays a game as the elephants, with the engine's moves, and reports whether they won.
func playLevelOne(t *testing.T, guest client.Guest, settings client.Object) bool {
	conn := client.Must(guest.Join(client.Must(guest.NewRoom(settings))(t)))(t)
	client.Check(t, conn.Sit("e", "Ada"))
	client.Check(t, conn.Send(client.Object{"type": "bot", "side": "r", "level": 1}))
	client.Must(conn.AwaitFunc("the computer to sit", func(m client.Message) bool { return m.Field("bot") == "1" }))(t)
	for {
		state := conn.State()
		best := client.Must(engine.Search(t.Context(), state.Rules, []game.Position{state.Position}, engine.Limits{Nodes: 30_000}))(t).Best
		_, outcome, _ := state.Rules.Play(state.Position, best)
		client.Check(t, conn.Move(best.String()))
		state = client.Must(conn.AwaitState("a reply or the end", func(s client.State) bool {
			return s.Result != nil || !outcome.Over && len(s.Moves) == len(state.Moves)+2
		}))(t)
		if state.Result != nil {
			return state.Result.Winner == "e"
		}
	}
}

func TestTheLadderCountsOnlyAWinFromTheUsualStart(t *testing.T) {
	t.Parallel()
	ada := client.Must(client.NewGuest(server.Start(t).URL))(t)
	beaten := func() (levels string) {
		for _, found := range regexp.MustCompile(`name="level" value="(\d)" data-done`).FindAllStringSubmatch(pageOf(t, ada, "/path"), -1) {
			levels += found[1]
		}
		return levels
	}
	if won := playLevelOne(t, ada, client.Object{"position": "..o../..N../.o.o./...../..... e"}); !won || beaten() != "" {
		t.Fatalf("after a set-up game, won is %t and beaten is %q", won, beaten())
	}
	for won := false; !won; {
		won = playLevelOne(t, ada, nil)
	}
	if found, stored := beaten(), beaten(); found != "1" || stored != "1" {
		t.Errorf("beaten is %q, and then %q", found, stored)
	}
}
