package limit

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
)

const (
	// maxReserves bounds what one address gains by taking new tokens.
	maxReserves = 400
	// maxRemembered bounds the addresses and reserves in memory, apart from those in use.
	maxRemembered = 100_000
	// addressMemory is long enough for every shared pace to regain its whole burst.
	addressMemory = 10 * time.Minute
	reserveMemory = time.Hour
	// reserveGrace is how long a guest's last request keeps their reserve from being passed on.
	reserveGrace = 5 * time.Second
)

// account is what one caller, or one group of callers, has spent and holds.
type account struct {
	buckets map[*Pace]*rate.Limiter
	held    map[*Stock]int
	lane    chan struct{} // holds a token while somebody has their turn
	rests   time.Time     // until when its new work gives way to others
}

func (a *account) bucket(p *Pace, f flow) *rate.Limiter {
	if a.buckets[p] == nil {
		if a.buckets == nil {
			a.buckets = map[*Pace]*rate.Limiter{}
		}
		a.buckets[p] = f.limiter()
	}
	return a.buckets[p]
}

// reserve is an established guest's own account.
type reserve struct {
	account
	guest guest.ID
	seen  time.Time
}

type address struct {
	newcomers, established account

	reserves []*reserve // the longest established first
	byGuest  map[guest.ID]*reserve
	holds    map[guest.ID]int // how many things each guest holds, with "" for no token
	seen     time.Time
}

func (a *address) isIdle(r *reserve, now time.Time, since time.Duration) bool {
	return a.holds[r.guest] == 0 && now.Sub(r.seen) > since
}

// Establish gives a guest who has acted a reserve at their address. If all are
// taken, they get that of the latest comer who has gone quiet, with what is left
// in it. So a loop with new tokens displaces only itself, and gains nothing by it.
func (l *Limits) Establish(who Who) {
	if l.off || who.Guest == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	a := l.addressOf(who, now)
	if a.byGuest[who.Guest] != nil {
		return
	}
	r := a.vacancy(now)
	if r == nil {
		return
	} else if r.guest == "" {
		l.reserves++
	}
	if a.byGuest == nil {
		a.byGuest = map[guest.ID]*reserve{}
	}
	delete(a.byGuest, r.guest)
	r.guest, r.seen = who.Guest, now
	a.reserves, a.byGuest[who.Guest] = append(a.reserves, r), r
}

// vacancy returns a new reserve, or takes an idle one off the list, or returns nil.
func (a *address) vacancy(now time.Time) *reserve {
	if len(a.reserves) < maxReserves {
		return &reserve{}
	}
	for i, r := range slices.Backward(a.reserves) {
		if a.isIdle(r, now, reserveGrace) {
			a.reserves = slices.Delete(a.reserves, i, i+1)
			return r
		}
	}
	return nil
}

// Established reports whether a guest has a reserve at their address.
func (l *Limits) Established(who Who) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.addresses[who.Network()]
	return a != nil && a.byGuest[who.Guest] != nil
}

// accountsOf returns a caller's reserve, which may be nil, and the account that they share.
func (l *Limits) accountsOf(who Who, now time.Time) (own, shared *account) {
	a := l.addressOf(who, now)
	if r := a.byGuest[who.Guest]; r != nil {
		r.seen = now
		return &r.account, &a.established
	}
	return nil, &a.newcomers
}

// accountOf returns a caller's reserve or, if they have none, the account that they share.
func (l *Limits) accountOf(who Who, now time.Time) *account {
	return cmp.Or(l.accountsOf(who, now))
}

func (l *Limits) addressOf(who Who, now time.Time) *address {
	if now.Sub(l.swept) > addressMemory {
		l.sweep(now)
	}
	network := who.Network()
	if len(l.addresses)+l.reserves >= maxRemembered {
		l.forgetOne(network)
	}
	a := l.addresses[network]
	if a == nil {
		a = &address{}
		l.addresses[network] = a
	}
	a.seen = now
	return a
}

// sweep forgets the guests and the addresses that have long been quiet.
func (l *Limits) sweep(now time.Time) {
	l.swept = now
	for network, a := range l.addresses {
		a.reserves = slices.DeleteFunc(a.reserves, func(r *reserve) bool {
			idle := a.isIdle(r, now, reserveMemory)
			if idle {
				delete(a.byGuest, r.guest)
				l.reserves--
			}
			return idle
		})
		if len(a.holds) == 0 && len(a.reserves) == 0 && now.Sub(a.seen) > addressMemory {
			delete(l.addresses, network)
		}
	}
}

// forgetOne drops the quietest of a few addresses that hold nothing.
func (l *Limits) forgetOne(except netip.Addr) {
	var quietest *address
	var at netip.Addr
	sampled := 0
	for network, a := range l.addresses {
		if len(a.holds) > 0 || network == except {
			continue
		}
		if quietest == nil || a.seen.Before(quietest.seen) {
			quietest, at = a, network
		}
		if sampled++; sampled == 8 {
			break
		}
	}
	if quietest != nil {
		l.reserves -= len(quietest.reserves)
		delete(l.addresses, at)
	}
}
