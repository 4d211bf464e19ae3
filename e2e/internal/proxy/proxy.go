// Package proxy is a bad network for tests: a TCP relay whose connections can
// be cut, stalled or silently lost, and which can keep WebSockets from opening.
package proxy

import (
	"bytes"
	"net"
	"sync"
	"testing"
)

// Direction is the way that bytes travel. Directions combine with |.
type Direction int

// The directions.
const (
	ToServer Direction = 1 << iota
	ToClient
	Both = ToServer | ToClient
)

// Upgrades is what becomes of a request for a WebSocket.
type Upgrades int

// The fates of an upgrade.
const (
	Pass  Upgrades = iota
	Hang           // it is never answered
	Strip          // it reaches the server as a plain request
)

var upgradeHeader = []byte("\r\nUpgrade: websocket")

// Proxy relays connections to one address. Any goroutine may call its methods.
type Proxy struct {
	Addr string
	URL  string // http://Addr

	target string
	relays sync.WaitGroup

	mu       sync.Mutex
	changed  *sync.Cond
	links    map[*link]struct{}
	stalled  Direction
	refusing bool
	upgrades Upgrades
	filter   func(Direction, []byte) bool
}

// link is one relayed connection. The proxy's lock guards its flags.
type link struct {
	client, server net.Conn
	lost, cut      bool
}

// Start relays to a host:port until the test ends.
func Start(t testing.TB, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	addr := listener.Addr().String()
	p := &Proxy{Addr: addr, URL: "http://" + addr, target: target, links: map[*link]struct{}{}}
	p.changed = sync.NewCond(&p.mu)
	p.relays.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.connect(client)
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		p.Refuse()
		p.Cut()
		p.relays.Wait()
	})
	return p
}

// Cut closes every open connection, at both ends. What a stall was holding is lost.
func (p *Proxy) Cut() {
	p.change(func() {
		for l := range p.links {
			p.close(l)
		}
	})
}

// BlackHole loses all that the open connections carry from now on, their
// closing included, as when a phone loses its signal. New connections work.
func (p *Proxy) BlackHole() {
	p.change(func() {
		for l := range p.links {
			l.lost = true
		}
	})
}

// Stall holds bytes back on every connection, open or new, until Heal.
func (p *Proxy) Stall(d Direction) { p.change(func() { p.stalled = d }) }

// Refuse turns new connections away until Heal.
func (p *Proxy) Refuse() { p.change(func() { p.refusing = true }) }

// Filter shows each chunk to pass, one at a time, until Heal. When pass returns
// false, the chunk is lost and its connection cut. It must not call the proxy.
func (p *Proxy) Filter(pass func(d Direction, chunk []byte) bool) {
	p.change(func() { p.filter = pass })
}

// SetUpgrades decides what becomes of requests for a WebSocket from now on.
func (p *Proxy) SetUpgrades(u Upgrades) { p.change(func() { p.upgrades = u }) }

// Heal ends Stall, Refuse and Filter.
func (p *Proxy) Heal() { p.change(func() { p.stalled, p.refusing, p.filter = 0, false, nil }) }

func (p *Proxy) change(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
	p.changed.Broadcast()
}

func (p *Proxy) connect(client net.Conn) {
	server, err := net.Dial("tcp", p.target)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.change(func() {
		p.links[l] = struct{}{}
		if p.refusing {
			p.close(l)
		}
	})
	p.relays.Go(func() { p.relay(l, ToServer, client, server) })
	p.relays.Go(func() { p.relay(l, ToClient, server, client) })
}

func (p *Proxy) relay(l *link, d Direction, from, to net.Conn) {
	defer p.change(func() {
		if !l.lost {
			p.close(l)
		}
	})
	chunk := make([]byte, 32<<10)
	for {
		n, err := from.Read(chunk)
		if p.admit(l, d, chunk[:n]) && err == nil {
			_, err = to.Write(chunk[:n])
		}
		if err != nil {
			return
		}
	}
}

// admit waits out a stall, and reports whether the chunk goes on.
func (p *Proxy) admit(l *link, d Direction, chunk []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.stalled&d != 0 && !l.cut {
		p.changed.Wait()
	}
	if d == ToServer && p.upgrades != Pass && bytes.Contains(chunk, upgradeHeader) {
		if p.upgrades == Hang {
			l.lost = true
		} else {
			copy(chunk[bytes.Index(chunk, upgradeHeader):], "\r\nX-Was-U") // as long as the name that it hides
		}
	}
	if len(chunk) > 0 && !l.lost && !l.cut && p.filter != nil && !p.filter(d, chunk) {
		p.close(l)
	}
	return !l.lost && !l.cut
}

// close is called with the lock held.
func (p *Proxy) close(l *link) {
	l.cut = true
	delete(p.links, l)
	_ = l.client.Close()
	_ = l.server.Close()
}
