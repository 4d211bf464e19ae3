// Package limit holds the paces at which clients may act, and counts what each
// address does against them. It knows no HTTP.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/refusal"
)

const (
	maxSocketsPerAddress = 3000
	maxSockets           = 50_000
	// addressMemory is long enough for every pace to regain its whole burst.
	addressMemory = 10 * time.Minute
)

// The refusals of a client that asks too often, and of a server that has no room.
var (
	ErrTooFast    = refusal.RateLimited.New("tooFast")
	ErrServerFull = refusal.Unavailable.New("serverFull")
)

// Limits counts what each address does. It is safe for concurrent use.
type Limits struct {
	off bool // no limits on rates, or on counts for one address

	mu        sync.Mutex
	addresses map[netip.Addr]*usage
	sockets   int
	forgotten time.Time // when quiet addresses were last dropped
}

type usage struct {
	paces   map[*Pace]*rate.Limiter
	sockets int
	seen    time.Time
}

// New returns limits with nothing counted. With off, only the total of sockets is limited.
func New(off bool) *Limits {
	return &Limits{off: off, addresses: map[netip.Addr]*usage{}}
}

// Limiter returns a new limiter for a pace, or nil if limits are off.
func (l *Limits) Limiter(p *Pace) *rate.Limiter {
	if l.off {
		return nil
	}
	return rate.NewLimiter(p.perSecond, p.burst)
}

// Allow counts one act of an address against a pace.
func (l *Limits) Allow(addr netip.Addr, p *Pace) error {
	if l.off {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(addr)
	if u.paces[p] == nil {
		u.paces[p] = l.Limiter(p)
	}
	if !u.paces[p].Allow() {
		return ErrTooFast
	}
	return nil
}

// TakeSocket counts a connection, until ReturnSocket.
func (l *Limits) TakeSocket(addr netip.Addr) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(addr)
	switch {
	case l.sockets >= maxSockets:
		return ErrServerFull
	case u.sockets >= maxSocketsPerAddress && !l.off:
		return refusal.RateLimited.New("manySockets", "max", maxSocketsPerAddress)
	}
	l.sockets++
	u.sockets++
	return nil
}

// ReturnSocket ends what TakeSocket counted.
func (l *Limits) ReturnSocket(addr netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sockets--
	l.usageOf(addr).sockets--
}

// usageOf counts an IPv6 network as one address, since one machine may have
// all of it.
func (l *Limits) usageOf(addr netip.Addr) *usage {
	if addr.Is6() {
		addr = netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	now := time.Now()
	if now.Sub(l.forgotten) > addressMemory {
		l.forgotten = now
		for quiet, u := range l.addresses {
			if u.sockets == 0 && now.Sub(u.seen) > addressMemory {
				delete(l.addresses, quiet)
			}
		}
	}
	u := l.addresses[addr]
	if u == nil {
		u = &usage{paces: map[*Pace]*rate.Limiter{}}
		l.addresses[addr] = u
	}
	u.seen = now
	return u
}
