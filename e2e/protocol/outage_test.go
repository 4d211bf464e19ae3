package protocol

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
	"siam/game"
)

// witness is a player who plays on through anything, and remembers every move
// that they have been shown.
type witness struct {
	guest  client.Guest
	room   string
	side   game.Side
	random *rand.Rand
	state  client.State
}

// play makes moves until the connection or the game ends.
func (w *witness) play(moves *atomic.Int64) error {
	conn, err := w.guest.Rejoin(w.room, w.state)
	if err != nil {
		return err
	}
	defer func() {
		conn.Close()
		_, _ = conn.AwaitClose()
		w.state = conn.State()
	}()
	for ply := -1; ; {
		state, err := conn.AwaitState("a turn", func(s client.State) bool {
			return s.Result != nil || s.Position.Turn() == w.side && s.Position.Ply() > ply
		})
		if err != nil || state.Result != nil {
			return err
		}
		ply = state.Position.Ply()
		// Without pushes no game ends before its thousandth ply.
		move := client.RandomMove(w.random, state.Rules, state.Position)
		for move.Action() == game.ActionPush {
			move = client.RandomMove(w.random, state.Rules, state.Position)
		}
		if err := conn.Send(client.Object{"type": "move", "ply": ply, "move": move, "after": state.V}); err != nil {
			return err
		}
		moves.Add(1)
	}
}

func TestNoMoveThatAnyoneSawIsLostToAKill(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	random := rand.New(rand.NewPCG(3, 9))
	var witnesses []*witness
	for i := range 20 {
		var settings client.Object
		if i%2 == 0 {
			settings = client.Object{"clock": client.Object{"initialMs": 3_600_000}}
		}
		table := client.NewTable(t, s.URL, settings)
		for side, guest := range table.Guests {
			witnesses = append(witnesses, &witness{guest, table.ID, game.Side(side), rand.New(rand.NewPCG(random.Uint64(), 0)), table.State()})
		}
	}

	for range 15 {
		var moves atomic.Int64
		var players sync.WaitGroup
		for _, w := range witnesses {
			players.Go(func() {
				if err := w.play(&moves); errors.Is(err, client.ErrStream) {
					t.Error(err)
				}
			})
		}
		enough := 20 + random.Int64N(200)
		wait.For(t, "some moves", func() bool { return moves.Load() >= enough })
		s.Kill()
		players.Wait()
		s.Restart()

		for _, w := range witnesses {
			var stored struct {
				You   game.Side
				Moves []game.Move
			}
			client.Check(t, client.Must(w.guest.Snapshot(w.room))(t).Decode(&stored))
			is(t, stored.You, w.side)
			is(t, stored.Moves[:min(len(stored.Moves), len(w.state.Moves))], w.state.Moves)
		}
	}
}

func TestARestartKeepsSeatsChatAndClocks(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, client.Object{"clock": client.Object{"initialMs": 4000}})
	ada := table.Guests[game.Elephants]
	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "chat", "text": "good luck"}))
	client.Must(table.Players[game.Elephants].Await("chat"))(t)
	table.Play("@a1N", "@a5S")
	before, flagFalls := table.State(), time.Now().Add(4*time.Second)
	s.Kill()
	wait.For(t, "a downtime longer than the clock", func() bool { return time.Now().After(flagFalls) })
	s.Restart()

	back := client.Must(ada.Rejoin(table.ID, before))(t)
	is(t, client.Must(back.Await("clockReset"))(t).Field("clock", "e"), 4000)
	var snapshot struct {
		You  string
		Chat []struct{ Name, Text string }
	}
	client.Check(t, client.Must(ada.Snapshot(table.ID))(t).Decode(&snapshot))
	is(t, snapshot, "{e [{Bo good luck}]}")

	files, _ := filepath.Glob(filepath.Join(s.Data, "*"))
	var stored strings.Builder
	for _, file := range files {
		stored.Write(client.Must(os.ReadFile(file))(t))
	}
	is(t, fmt.Sprint(strings.Contains(stored.String(), "good luck"), strings.Contains(stored.String(), ada.Token)), "true false")
}

func TestShutdownClosesSocketsWith1001(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	deaf := client.Must(newGuest(t, s).DialRaw("/ws/" + table.ID))(t)
	defer func() { _ = deaf.CloseNow() }()
	s.Stop()
	for _, player := range table.Players {
		is(t, client.Must(player.AwaitClose())(t), 1001)
	}
}

func TestAPhoneThatLosesItsSignal(t *testing.T) {
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	table := client.SeatTable(t, client.Guest{URL: network.URL}, nil)
	watcher := client.Must(newGuest(t, s).Join(table.ID + "?with=presence"))(t)
	network.BlackHole()

	// Ada is back while the server still holds her dead socket; Bo is not.
	ada := client.Must(table.Guests[game.Elephants].Join(table.ID))(t)
	client.Check(t, ada.Move("@a1N"))
	gone := client.Must(watcher.AwaitFunc("Bo's absence", func(m client.Message) bool { return m.Field("seats", "r", "here") == "false" }))(t)
	is(t, gone.Field("seats", "e", "here"), true)
}
