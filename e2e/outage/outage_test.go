//go:build unix

// Package outage takes the real server away, and its guests' network.
package outage

import (
	"flag"
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
	"siam/game"
)

// An outage has to outlast the clocks, which are a few seconds shorter than it.
var length = flag.Duration("outage", 12*time.Second, "how long the server or the network is away")

func shortClock() client.Object {
	return client.Object{"initialMs": (*length * 2 / 3).Milliseconds(), "incrementMs": 2000}
}

// clockOf returns a room's clock, and its result if it has one.
func clockOf(t *testing.T, guest client.Guest, room string) (s struct {
	Result *client.Result
	Clock  struct {
		E, R, StartsInMs int64
		Held             bool
	}
}) {
	client.Check(t, guest.Call(http.MethodGet, "/api/rooms/"+room, nil, &s))
	return s
}

func TestAFreezeDecidesNoGame(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	var names []string
	for i := range 16 {
		names = append(names, fmt.Sprint("Guest ", i+1))
	}
	table := client.NewTable(t, s.URL, client.Object{"clock": shortClock()})
	crowd := host.Gather(names, 2)
	host.Command("start", "settings", client.Object{"format": "knockout", "clock": shortClock()})
	host.Await("eight games", func(s partygoer.State) bool { return s.Playing(8) })
	table.Play("@a1N", "@a5S")

	client.Check(t, s.Signal(syscall.SIGSTOP))
	client.Check(t, table.Players[game.Elephants].Send(client.Object{"type": "move", "ply": 2, "move": "a1E"}))
	time.Sleep(*length)
	crowd.Release()
	client.Check(t, s.Signal(syscall.SIGCONT))

	wait.For(t, "the move", func() bool { return len(table.State().Moves) == 3 || table.State().Result != nil })
	if got := clockOf(t, table.Guests[0], table.ID); got.Result != nil || got.Clock.E < (*length*2/3).Milliseconds() {
		t.Errorf("the player who moved during the freeze has %+v, %+v", got.Clock, got.Result)
	}
	for _, result := range host.Await("a champion", partygoer.State.Finished).Results {
		if result.Reason != "rock" && result.Reason != "resign" {
			t.Errorf("game %d ended by %s", result.ID, result.Reason)
		}
	}
}

func TestAnArenaKeepsItsTimeThroughACrash(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := host.Bring("Ada")
	host.Bring("Bo")
	host.Start("arena")
	tournament := func() (state string, left time.Duration) {
		var party struct {
			Now        int64
			Tournament struct {
				State string
				Ends  int64
			}
		}
		client.Check(t, host.Call(http.MethodGet, "/api/parties/"+host.Party, nil, &party))
		return party.Tournament.State, time.Duration(party.Tournament.Ends-party.Now) * time.Millisecond
	}
	var before time.Duration
	wait.For(t, "a while with no event", func() bool {
		_, before = tournament()
		return before < 30*time.Minute-20*time.Second
	})

	s.Kill()
	time.Sleep(*length)
	s.Restart()
	if state, _ := tournament(); state != "waiting" {
		t.Errorf("with no guest back, it is %s", state)
	}
	defer client.Must(ada.Dial("/ws/parties/"+host.Party, client.State{}))(t).Close()
	var state string
	var after time.Duration
	wait.For(t, "the arena to go on", func() bool {
		state, after = tournament()
		return state == "running"
	})
	if gained := after - before; gained < -8*time.Second || gained > 15*time.Second {
		t.Errorf("%v were left, and now %v are", before, after)
	}
}

func TestClocksStandWhileTheWiFiIsDownThoughTheHostPlays(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	wifi := proxy.Start(t, s.Addr)
	host, _ := partygoer.Open(t, s.URL)
	host.Command("join", "name", "Host")
	defer client.Must(host.Dial("/ws/parties/"+host.Party, client.State{}))(t).Close()
	crowd := partygoer.Visit(t, wifi.URL, host.Party).Gather([]string{"Ada", "Bo", "Cy"}, 2)
	host.Command("start", "settings", client.Object{"format": "knockout", "clock": shortClock()})
	var room string
	host.Await("the game of two phones", func(s partygoer.State) bool {
		for _, g := range s.Games {
			room += g.Room
		}
		return room != ""
	})
	wait.For(t, "its clock to run", func() bool { return len(crowd.Seen()[room]) == 2 })

	wifi.Stall(proxy.Both)
	host.Await("the tournament to wait", func(s partygoer.State) bool { return s.Tournament.State == "waiting" })
	time.Sleep(*length)
	if got := clockOf(t, host.Guest, room); got.Result != nil || !got.Clock.Held || len(host.State().Results) > 0 {
		t.Fatalf("with the Wi-Fi down: %+v, %+v, %+v", got.Clock, got.Result, host.State().Results)
	}
	crowd.Release()
	wifi.Heal()
	over := host.Await("the game to be played out", func(s partygoer.State) bool { return len(s.Results) > 0 })
	if reason := over.Results[0].Reason; reason != "rock" && reason != "resign" {
		t.Errorf("the game ended by %s", reason)
	}
}
