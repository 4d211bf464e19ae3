//go:build all && linux

package cluster

import (
	"net/http"
	"testing"

	"siam/e2e/internal/wait"
)

// playThrough lets every game go on for some plies, and strikes in their midst.
func (c *crowd) playThrough(disaster string, strike func()) {
	c.site.t.Helper()
	from := c.limit.Load()
	to := c.limit.Add(10)
	wait.For(c.site.t, "play to begin before "+disaster, func() bool {
		return !c.all(func(p *player) bool { return p.plies.Load() < from+2 })
	})
	strike()
	wait.For(c.site.t, "every game to go on after "+disaster, func() bool {
		return c.all(func(p *player) bool { return p.plies.Load() == to })
	})
}

func TestFiftyGamesOutliveEveryDisaster(t *testing.T) {
	s := startSite(t, "-rate-limit=false")
	c := startCrowd(s, 50)
	c.playThrough("a calm", func() {})

	c.playThrough("kill -9", s.nodes[0].kill)
	c.playThrough("a return", s.nodes[0].restart)

	c.playThrough("SIGSTOP", func() { s.nodes[1].freeze(t) })
	c.playThrough("SIGCONT", func() { s.nodes[1].thaw(t) })

	for _, n := range s.nodes {
		c.playThrough("a rolling restart", func() {
			n.stop()
			n.restart()
		})
	}

	c.playThrough("a restart of the database", func() {
		s.database.Stop()
		s.database.Resume()
	})
	c.playThrough("a crash of the database", func() {
		s.database.Crash()
		s.awaitReadiness(http.StatusServiceUnavailable)
		s.database.Resume()
	})

	c.resign.Store(true)
	wait.For(t, "every game to end", func() bool { return c.all(func(p *player) bool { return p.over.Load() }) })
	c.stop()
	for _, p := range c.players {
		journal := s.journal(p.room)
		if moves := len(movesOf(journal)); int64(moves) != c.limit.Load() {
			t.Errorf("room %s has %d moves, want %d", p.room, moves, c.limit.Load())
		}
		if err := p.checkHistory(journal); err != nil {
			t.Errorf("room %s, side %s: %v", p.room, p.side, err)
		}
	}
}
