//go:build all && linux

package cluster

import (
	"fmt"
	"strings"
	"testing"

	"siam/e2e/internal/partygoer"
)

func TestAKnockoutAcrossNodesOutlivesItsNode(t *testing.T) {
	s := startSite(t)
	host, _ := partygoer.Open(t, s.nodes[0].URL)
	host.State() // the first node to be asked takes the party
	elsewhere := host
	elsewhere.Guest = host.At(s.nodes[2].URL)
	host.Guest = host.At(s.nodes[1].URL)
	crowds := []*partygoer.Crowd{
		host.Gather([]string{"Ada", "Bo", "Cy", "Di"}, 4),
		elsewhere.Gather([]string{"Ed", "Flo", "Gus", "Hal"}, 4),
	}
	host.Start("knockout")
	elsewhere.Await("the first round", func(party partygoer.State) bool { return party.Playing(4) })
	if roots := query[string](s, `SELECT root FROM leases`); len(roots) != 1 || s.owner(host.Party) != s.nodes[0] {
		t.Fatalf("the leases are on %v, want only the party's, on the first node", roots)
	}

	s.nodes[0].kill()
	for _, crowd := range crowds {
		crowd.Release()
	}
	if results := host.Await("the final", partygoer.State.Finished).Results; len(results) < 7 {
		t.Errorf("eight guests finished with the results %v", results)
	}
	s.checkSeen(crowds)
}

// checkSeen finds in the journal every move that a party's guests were told of.
func (s *site) checkSeen(crowds []*partygoer.Crowd) {
	s.t.Helper()
	for _, crowd := range crowds {
		for room, seen := range crowd.Seen() {
			stored := fmt.Sprint(movesOf(s.journal(room)))
			if !strings.HasPrefix(stored, strings.TrimSuffix(fmt.Sprint(seen), "]")) {
				s.t.Errorf("room %s: a guest saw %v, and the journal has %s", room, seen, stored)
			}
		}
	}
}
