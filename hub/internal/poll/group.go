package poll

import (
	"context"
	"crypto/rand"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/socket"
)

// maxHolds is how many of one guest's polls may wait at once. A browser has six
// HTTP/1.1 connections to a host for all its tabs, and needs some for the rest.
const maxHolds = 4

var stopping = Closing{socket.GoingAway, socket.ShutdownReason}

// Owner is who opened a connection, and where. Nobody else's request reaches it.
type Owner struct {
	Guest guest.ID
	Path  string
}

// Group is a server's open connections. The zero value is an empty group.
type Group struct {
	mu      sync.Mutex
	conns   map[string]*Conn
	holds   map[guest.ID]int
	servers map[*http.Server]chan struct{} // each closed when its server begins to stop
	shut    bool
}

// Open makes a connection. The caller answers the request with its Greeting.
func (g *Group) Open(owner Owner) *Conn {
	c := &Conn{group: g, id: rand.Text(), owner: owner}
	metrics.Connections(1)
	c.mu.Lock()
	c.expiry = time.AfterFunc(silenceLimit, c.expire)
	c.mu.Unlock()

	g.mu.Lock()
	defer g.mu.Unlock()
	if g.shut {
		c.Close(stopping.Code, stopping.Reason)
		return c
	}
	if g.conns == nil {
		g.conns, g.holds, g.servers = map[string]*Conn{}, map[guest.ID]int{}, map[*http.Server]chan struct{}{}
	}
	g.conns[c.id] = c
	return c
}

// Exchange answers a request on an open connection, and may wait for a message.
// A session that is not here has ended, or was on a server that has: its client
// is told to connect again. The context is the HTTP request's.
func (g *Group) Exchange(ctx context.Context, from Owner, r Request) (Answer, error) {
	g.mu.Lock()
	c, shut := g.conns[r.Session], g.shut
	g.mu.Unlock()
	switch {
	case c != nil && c.owner == from:
		return c.exchange(ctx, r)
	case shut:
		return Answer{Close: &stopping}, nil
	}
	return Answer{Close: &Closing{Code: socket.Restart}}, nil
}

// Shutdown closes every connection with GoingAway, as it will any that comes
// later, and waits for each onClose to return. It waits for no client.
func (g *Group) Shutdown() {
	g.mu.Lock()
	g.shut = true
	conns := slices.Collect(maps.Values(g.conns))
	g.mu.Unlock()
	for _, c := range conns {
		c.Close(stopping.Code, stopping.Reason)
		c.end()
	}
}

// serverStopping returns a channel that is closed when the request's server
// begins its Shutdown, which would otherwise wait for every poll to run out.
func (g *Group) serverStopping(request context.Context) <-chan struct{} {
	server, _ := request.Value(http.ServerContextKey).(*http.Server)
	if server == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.servers[server] == nil {
		stopped := make(chan struct{})
		g.servers[server] = stopped
		server.RegisterOnShutdown(sync.OnceFunc(func() { close(stopped) }))
	}
	return g.servers[server]
}

// takeHold reports whether one more of a guest's polls may wait, until returnHold.
// Clients with no identity are not one browser, and have no limit.
func (g *Group) takeHold(who guest.ID) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if who != "" && g.holds[who] >= maxHolds {
		return false
	}
	g.holds[who]++
	return true
}

func (g *Group) returnHold(who guest.ID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.holds[who]--; g.holds[who] == 0 {
		delete(g.holds, who)
	}
}

func (g *Group) remove(c *Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, c.id)
}
