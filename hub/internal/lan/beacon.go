package lan

import (
	"context"
	"io"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// lookEvery is how soon a change of network is noticed.
const lookEvery = 2 * time.Second

// Signal is how a server is found at one moment.
type Signal struct {
	Shared     Candidate // the zero Candidate when phones can reach no address
	Candidates []Candidate
	Named      bool // Name leads to Shared
}

// Beacon keeps a server findable while the machine moves between networks.
// It is safe for concurrent use.
type Beacon struct {
	listening netip.Addr
	list      func() []Candidate

	mu     sync.Mutex
	chosen netip.Addr // by the host, for as long as the machine has it
	signal Signal
	named  Candidate // what Name is announced for
}

// NewBeacon returns a beacon for a server that listens on an address, which may be unspecified.
func NewBeacon(listening netip.Addr) *Beacon {
	b := &Beacon{listening: listening.Unmap(), list: Candidates}
	b.look()
	return b
}

// Signal returns how the server is found now.
func (b *Beacon) Signal() Signal {
	b.mu.Lock()
	defer b.mu.Unlock()
	signal := b.signal
	signal.Named = b.named.Addr.IsValid() && b.named == signal.Shared
	return signal
}

// Choose shares another of the candidates, and reports whether addr is one.
func (b *Beacon) Choose(addr netip.Addr) bool {
	b.mu.Lock()
	known := slices.ContainsFunc(b.signal.Candidates, func(c Candidate) bool { return c.Addr == addr })
	if known {
		b.chosen = addr
	}
	b.mu.Unlock()
	b.look()
	return known
}

func (b *Beacon) look() Candidate {
	everywhere := b.listening.IsUnspecified()
	candidates := slices.DeleteFunc(b.list(), func(c Candidate) bool { return !everywhere && c.Addr != b.listening })

	b.mu.Lock()
	defer b.mu.Unlock()
	var shared Candidate
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Addr == b.chosen }); i >= 0 {
		shared = candidates[i]
	} else if len(candidates) > 0 && (candidates[0].Kind.Reachable() || !everywhere) {
		shared = candidates[0]
	}
	b.signal = Signal{Shared: shared, Candidates: candidates}
	return shared
}

// Follow watches the network until ctx ends. It calls moved when the shared
// address changes. If named is not nil, it also announces Name for each
// address, and calls named with how that went.
func (b *Beacon) Follow(ctx context.Context, moved func(), named func(error)) {
	for shared := b.Signal().Shared; ; moved() {
		var responder io.Closer
		if named != nil && shared.Addr.IsValid() {
			conn, err := announce(ctx, shared)
			if err == nil {
				responder = conn
				b.setNamed(shared)
			}
			named(err)
		}
		shared = b.awaitChange(ctx, shared)
		if responder != nil {
			b.setNamed(Candidate{})
			_ = responder.Close() // its interface may be gone already
		}
		if ctx.Err() != nil {
			return
		}
	}
}

func (b *Beacon) setNamed(c Candidate) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.named = c
}

func (b *Beacon) awaitChange(ctx context.Context, from Candidate) Candidate {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return from
		case <-ticker.C:
			if shared := b.look(); shared != from {
				return shared
			}
		}
	}
}
