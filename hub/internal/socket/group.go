package socket

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// ShutdownReason goes with GoingAway.
const ShutdownReason = "the server is stopping"

// Group is a server's open connections, which http.Server.Shutdown does not
// reach. The zero value is an empty group.
type Group struct {
	lane lane

	mu    sync.Mutex
	conns map[*Conn]struct{}
	empty chan struct{} // made by Shutdown, and closed when the last connection ends
}

// Len is the number of connections that have not ended.
func (g *Group) Len() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.conns)
}

// Shutdown closes every connection with GoingAway, as it will any that comes
// later, and waits for each onClose to return. If ctx ends first, it cuts the
// rest off and returns the context's error.
func (g *Group) Shutdown(ctx context.Context) error {
	g.mu.Lock()
	if g.empty == nil {
		g.empty = make(chan struct{})
		if len(g.conns) == 0 {
			close(g.empty)
		}
	}
	conns := slices.Collect(maps.Keys(g.conns))
	g.mu.Unlock()

	for _, c := range conns {
		c.Close(GoingAway, ShutdownReason)
	}
	select {
	case <-g.empty:
		return nil
	case <-ctx.Done():
		for _, c := range conns {
			c.mu.Lock()
			c.cut()
			c.mu.Unlock()
		}
		return ctx.Err()
	}
}

// add reports false once the group is shutting down.
func (g *Group) add(c *Conn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.empty != nil {
		return false
	}
	if g.conns == nil {
		g.conns = map[*Conn]struct{}{}
	}
	g.conns[c] = struct{}{}
	return true
}

func (g *Group) remove(c *Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, ok := g.conns[c]; !ok {
		return
	}
	delete(g.conns, c)
	if g.empty != nil && len(g.conns) == 0 {
		close(g.empty)
	}
}
