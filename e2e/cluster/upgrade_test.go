//go:build all && linux

package cluster

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

var finishedCard = regexp.MustCompile(`data-state="(won|lost)"`)

// upgrade replaces a node with today's build, as the manual says to.
func (n *node) upgrade(t testing.TB) {
	t.Helper()
	n.stop()
	n.Binary = ""
	n.restart()
	wait.For(t, "the new node to be ready", func() bool { return n.readiness() == http.StatusOK })
}

// awaitSteppingAside takes an old node out of the load balancer once it says that it is not ready.
func (n *node) awaitSteppingAside(t testing.TB) {
	t.Helper()
	wait.For(t, "the old node's /readyz to fail", func() bool { return n.readiness() == http.StatusServiceUnavailable })
	wait.For(t, "the old node's log to say why", func() bool { return strings.Contains(n.Log(), "has stepped aside: upgrade it") })
	n.down.Store(true)
}

func TestGamesAndAPartyGoOnThroughAnUpgradeNodeByNode(t *testing.T) {
	s := startSiteOf(t, server.Released(t))
	games := startCrowd(s, 9)
	// The party belongs to the last node to be upgraded, and its guests come in by the first and the second.
	host, _ := partygoer.Open(t, s.nodes[2].URL)
	host.State()
	second := host
	host.Guest, second.Guest = host.At(s.nodes[0].URL), host.At(s.nodes[1].URL)
	guests := []*partygoer.Crowd{host.Gather([]string{"Ada", "Bo"}, 4), second.Gather([]string{"Cy", "Di"}, 4)}
	host.Start("knockout")
	host.Await("the first round", func(party partygoer.State) bool { return party.Playing(2) })

	playOn := func(while string) {
		t.Helper()
		games.limit.Add(240) // enough to keep moves in flight through the next step
		before := map[*player]int64{}
		for _, p := range games.players {
			before[p] = p.plies.Load()
		}
		wait.For(t, "every game to go on while "+while, func() bool {
			return games.all(func(p *player) bool { return p.plies.Load() >= before[p]+4 })
		})
	}
	playOn("all nodes are old")
	s.nodes[0].upgrade(t)
	s.nodes[1].awaitSteppingAside(t)
	s.nodes[2].awaitSteppingAside(t)
	playOn("two nodes are old")
	s.nodes[1].upgrade(t)
	for _, crowd := range guests {
		crowd.Release()
	}
	playOn("one node is old")
	s.nodes[2].upgrade(t)
	playOn("all nodes are new")

	games.resign.Store(true)
	games.limit.Store(0)
	wait.For(t, "every game to end", func() bool { return games.all(func(p *player) bool { return p.over.Load() }) })
	games.stop()
	for _, p := range games.players {
		if err := p.checkHistory(s.journal(p.room)); err != nil {
			t.Errorf("room %s: %v", p.room, err)
		}
		list := client.Must(p.guest.At(s.nodes[2].URL).Do(http.MethodGet, "/games", nil))(t)
		if !finishedCard.MatchString(list.Body) {
			t.Errorf("room %s is not among its player's finished games", p.room)
		}
	}
	for _, result := range host.Await("the final", partygoer.State.Finished).Results {
		if result.Reason != "rock" && result.Reason != "resign" {
			t.Errorf("the upgrade decided a game of the party: %+v", result)
		}
	}
	s.checkSeen(guests)
}

func TestAnOldNodeStepsAsideAndDamagesNothing(t *testing.T) {
	s := startSiteOf(t, server.Released(t))
	fresh, old := s.nodes[0], s.nodes[1]
	table := client.NewTable(t, old.URL, tenMinutes)
	table.Play("@a1N", "@e5S")
	fresh.upgrade(t)

	// Before its next heartbeat, the old node still takes itself for the owner.
	_ = table.Players[0].Send(client.Object{"type": "move", "ply": 2, "move": "@b1N"}) // its socket may have closed
	old.awaitSteppingAside(t)
	for _, conn := range table.Players {
		wantClose(t, conn, 1012)
	}
	wantMoves(t, s, table.ID, "@a1N @e5S")
	if _, err := table.Guests[0].Join(table.ID); err == nil {
		t.Error("the old node still serves the room")
	}
	for side, guest := range table.Guests {
		table.Players[side] = s.join(guest.At(fresh.URL), table.ID)
	}
	table.Play("@c1N")
	wantMoves(t, s, table.ID, "@a1N @e5S @c1N")

	// Opening a room takes no lease. What the old node confirms must be whole at the new one.
	ada := table.Guests[0]
	ada.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	for path, form := range map[string]string{"/r": "opponent=device&preset=standard", "/import": "record=1.+@a1N+1-0", "/party": "title=Late"} {
		answer := client.Must(ada.Do(http.MethodPost, path, form))(t)
		if t.Logf("the old node answers %s with %d", path, answer.Status); answer.Status == http.StatusServiceUnavailable {
			continue
		}
		made := answer.Header.Get("Location")
		if page := client.Must(ada.At(fresh.URL).Do(http.MethodGet, made, nil))(t); made == "" || page.Status != http.StatusOK {
			t.Errorf("the old node answers %s with %d, and the new one %q with %d", path, answer.Status, made, page.Status)
		}
		if list := client.Must(ada.At(fresh.URL).Do(http.MethodGet, "/games", nil))(t); path != "/party" && !strings.Contains(list.Body, strings.TrimSuffix(made, "/games/1")) {
			t.Errorf("%s, which the old node made, is not among Ada's games", made)
		}
	}

	old.stop()
	for _, line := range [][]string{{"-addr", old.Addr, "-database", s.database.URL}, {"delete", "-database", s.database.URL, table.ID}} {
		if _, said, code := server.RunBinary(t, old.Binary, line...); code == 0 || !strings.Contains(said, "upgrade siam") {
			t.Errorf("the release's %s exits with %d and says %q", line[0], code, said)
		}
	}
	table.Play("@d5S")
}
