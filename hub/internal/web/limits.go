package web

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/refusal"
)

// pace is a steady rate a second, and the burst that may come before it applies.
type pace struct {
	perSecond rate.Limit
	burst     int
}

// The paces for one address leave room for a party of 150 behind it, all doing
// the same thing at the same moment.
var (
	requestRate = &pace{300, 3000}
	openingRate = &pace{2, 600} // new rooms, imports and parties
	crowdChat   = &pace{75, 900}
)

// The paces for one connection.
var (
	messageRate = &pace{30, 200}
	chatRate    = &pace{1, 10}
)

const (
	maxSocketsPerAddress = 3000
	maxSockets           = 50_000
	// addressMemory is long enough for every pace to regain its whole burst.
	addressMemory = 10 * time.Minute
)

var (
	errTooFast    = refusal.RateLimited.New("tooFast")
	errServerFull = refusal.Unavailable.New("serverFull")
)

// limits counts what each address does. It is safe for concurrent use.
type limits struct {
	off       bool // no limits on rates, or on counts for one address
	originLog *rate.Limiter

	mu        sync.Mutex
	addresses map[netip.Addr]*usage
	sockets   int
	forgotten time.Time // when quiet addresses were last dropped
}

type usage struct {
	paces   map[*pace]*rate.Limiter
	sockets int
	seen    time.Time
}

// limiter returns a new limiter for a pace, or nil if limits are off.
func (l *limits) limiter(p *pace) *rate.Limiter {
	if l.off {
		return nil
	}
	return rate.NewLimiter(p.perSecond, p.burst)
}

// allow counts one act of an address against a pace.
func (l *limits) allow(addr netip.Addr, p *pace) error {
	if l.off {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(addr)
	if u.paces[p] == nil {
		u.paces[p] = l.limiter(p)
	}
	if !u.paces[p].Allow() {
		return errTooFast
	}
	return nil
}

// takeSocket counts a connection, until returnSocket.
func (l *limits) takeSocket(addr netip.Addr) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(addr)
	switch {
	case l.sockets >= maxSockets:
		return errServerFull
	case u.sockets >= maxSocketsPerAddress && !l.off:
		return refusal.RateLimited.New("manySockets", "max", maxSocketsPerAddress)
	}
	l.sockets++
	u.sockets++
	return nil
}

func (l *limits) returnSocket(addr netip.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sockets--
	l.usageOf(addr).sockets--
}

// usageOf counts an IPv6 network as one address, since one machine may have
// all of it.
func (l *limits) usageOf(addr netip.Addr) *usage {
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
		u = &usage{paces: map[*pace]*rate.Limiter{}}
		l.addresses[addr] = u
	}
	u.seen = now
	return u
}

func newLimits(off bool) *limits {
	return &limits{off: off, originLog: rate.NewLimiter(rate.Every(10*time.Second), 3), addresses: map[netip.Addr]*usage{}}
}
