package lan

import (
	"context"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestABeaconFollowsTheNetworkAndTheHostsChoice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cards atomic.Pointer[[]adapter]
		plugIn := func(specs ...string) {
			var adapters []adapter
			for _, spec := range specs {
				adapters = append(adapters, card(spec))
			}
			cards.Store(&adapters)
		}
		const docker = "docker0||172.17.0.1"
		plugIn(docker)
		b := &Beacon{listening: netip.IPv6Unspecified(), list: func() []Candidate { return rank(*cards.Load()) }}
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		moves := make(chan string)
		go b.Follow(ctx, func() { moves <- b.Signal().Shared.Interface }, nil)
		movesTo := func(want string) {
			t.Helper()
			if got := <-moves; got != want {
				t.Errorf("moved to %q, want %q", got, want)
			}
		}

		plugIn(docker, "eth0||10.0.0.2")
		movesTo("eth0")
		plugIn(docker, "eth0||10.0.0.2", "wlan0||192.168.1.2")
		movesTo("wlan0")
		if b.Choose(netip.MustParseAddr("203.0.113.1")) || !b.Choose(netip.MustParseAddr("10.0.0.2")) {
			t.Error("only an address of this machine can be chosen")
		}
		movesTo("eth0")
		plugIn(docker)
		movesTo("")
	})
}

func TestABeaconSharesOnlyWhereTheServerListens(t *testing.T) {
	list := func() []Candidate { return rank([]adapter{card("wlan0||192.168.1.2"), card("tun0||10.8.0.2")}) }
	for listening, want := range map[string]string{"0.0.0.0": "wlan0", "10.8.0.2": "tun0", "127.0.0.1": ""} {
		b := &Beacon{listening: netip.MustParseAddr(listening), list: list}
		if got := b.look().Interface; got != want {
			t.Errorf("listening on %s: shared %q, want %q", listening, got, want)
		}
	}
}
