// Package share divides what one room or party can bear among those who call on
// it. Its counts live with that room or party, so a program that plays in many
// rooms has a share in each. It reads no clock, and has no lock.
package share

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// ErrSpent refuses a caller who has used up their share.
var ErrSpent = refusal.RateLimited.New("tooFast")

// Pace allows a burst, and then one act in each interval. The zero Pace allows all.
type Pace struct {
	Every time.Duration
	Burst int
}

// Rule is a pace for each guest, and one that strangers share with their address,
// because a loop can take a new token each time. The second is the faster, so
// that a loop with one token cannot use it up.
type Rule struct{ Guest, Address Pace }

// Caller is whoever asks.
type Caller struct {
	Guest guest.ID
	Addr  netip.Addr // or the IPv6 network that counts as one
	Known bool       // has a seat or a place, and so does not depend on their address
}

// Book counts what callers have spent. Its zero value is ready. A caller is always judged by the same Rule.
type Book struct {
	guests    ledger[guest.ID]
	addresses ledger[netip.Addr]
}

// Allows reports whether a caller has anything left.
func (b *Book) Allows(c Caller, now time.Time) bool {
	return b.guests.allows(c.Guest, now) && (c.Known || b.addresses.allows(c.Addr, now))
}

// Spend counts one act.
func (b *Book) Spend(rule Rule, c Caller, now time.Time) {
	if c.Guest != "" {
		b.guests.spend(rule.Guest, c.Guest, now)
	}
	if !c.Known {
		b.addresses.spend(rule.Address, c.Addr, now)
	}
}

// Addresses counts those that have lately spent something.
func (b *Book) Addresses() int { return len(b.addresses.limiters) }

// Forget drops those who have their whole burst again.
func (b *Book) Forget(now time.Time) {
	b.guests.forget(now)
	b.addresses.forget(now)
}

type ledger[K comparable] struct {
	limiters map[K]*rate.Limiter
	kept     int // by the last forget
}

func (l *ledger[K]) allows(key K, now time.Time) bool {
	limiter := l.limiters[key]
	return limiter == nil || limiter.TokensAt(now) >= 1
}

func (l *ledger[K]) spend(pace Pace, key K, now time.Time) {
	if pace == (Pace{}) {
		return
	}
	if l.limiters == nil {
		l.limiters = map[K]*rate.Limiter{}
	}
	if l.limiters[key] == nil {
		if len(l.limiters) > 2*l.kept {
			l.forget(now)
		}
		l.limiters[key] = rate.NewLimiter(rate.Every(pace.Every), pace.Burst)
	}
	l.limiters[key].AllowN(now, 1)
}

func (l *ledger[K]) forget(now time.Time) {
	maps.DeleteFunc(l.limiters, func(_ K, limiter *rate.Limiter) bool { return limiter.TokensAt(now) >= float64(limiter.Burst()) })
	l.kept = len(l.limiters)
}
