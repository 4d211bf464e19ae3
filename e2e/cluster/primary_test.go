//go:build all && linux

package cluster

import (
	"net/http"
	"testing"

	"siam/e2e/internal/server"
	"siam/e2e/postgres"
)

func TestPlayGoesOnAtANewPrimary(t *testing.T) {
	primary := postgres.Start(t)
	standby := primary.Standby()
	s := &site{t: t, database: standby}
	for range 3 {
		s.nodes = append(s.nodes, &node{Server: server.Start(t, "-rate-limit=false", "-database", primary.URLWith(standby))})
	}
	c := startCrowd(s, 5)
	c.playThrough("a failover", func() { primary.FailOver(standby) })
	c.playThrough("a calm", func() {})
	s.awaitReadiness(http.StatusOK)
	c.stop()
	for _, p := range c.players {
		if moves := len(movesOf(s.journal(p.room))); int64(moves) != c.limit.Load() {
			t.Errorf("the new primary has %d moves of room %s, want %d", moves, p.room, c.limit.Load())
		}
	}
}
