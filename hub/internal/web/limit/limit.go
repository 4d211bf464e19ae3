// Package limit holds the budgets of what clients can make the server spend, and
// counts what each does against them. It knows no HTTP.
//
// Tokens are free, so every budget starts from the address. New and tokenless
// callers share one account there. A guest who has acted is established: they have
// a small reserve of their own, and past it they share a second account with the
// address's other established guests. So no loop can spend a neighbour's reserve.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// The refusals of a client that asks too often, and of a server that has no room.
var (
	ErrTooFast    = refusal.RateLimited.New("tooFast")
	ErrServerFull = refusal.Unavailable.New("serverFull")
)

// Who is a caller, as budgets know them.
type Who struct {
	Addr  netip.Addr
	Guest guest.ID // empty with no token
}

// Network is what counts as the caller's address: one machine may have all of an IPv6 /64.
func (w Who) Network() netip.Addr {
	if w.Addr.Is6() {
		return netip.PrefixFrom(w.Addr, 64).Masked().Addr()
	}
	return w.Addr
}

// Limits counts what each caller does. It is safe for concurrent use.
type Limits struct {
	off bool // no paces and no shares: only the server's totals hold

	mu        sync.Mutex
	addresses map[netip.Addr]*address
	reserves  int // at all addresses
	held      map[*Stock]int
	swept     time.Time
	rush      rush
}

// New returns limits with nothing counted. With off, only the server's totals are limited.
func New(off bool) *Limits {
	return &Limits{off: off, addresses: map[netip.Addr]*address{}, held: map[*Stock]int{}}
}

// Off reports whether paces and shares are lifted.
func (l *Limits) Off() bool { return l.off }

// Limiter returns a new limiter for one connection's pace, or nil if limits are off.
func (l *Limits) Limiter(p *Pace) *rate.Limiter {
	if l.off {
		return nil
	}
	return p.shared.limiter()
}

// Allow counts one act against a pace.
func (l *Limits) Allow(who Who, p *Pace) error { return l.AllowN(who, p, 1) }

// AllowN counts n units against a pace, or none if it refuses.
func (l *Limits) AllowN(who Who, p *Pace, n int) error {
	if l.off {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	own, shared := l.accountsOf(who, now)
	if own != nil && own.bucket(p, p.own).AllowN(now, n) {
		return nil
	}
	if !shared.bucket(p, p.shared).AllowN(now, n) {
		return ErrTooFast
	}
	return nil
}
