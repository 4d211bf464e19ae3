package limit

import (
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// Stock is something that callers hold for a while and give back.
type Stock struct {
	total  int // on the server
	spare  int // past the total, for reserves alone
	shared int // for each of an address's two shared accounts
	own    int // for an established guest
	// Once half the total is held, a shared account may grow only to scarce.
	scarce  int
	refusal error
}

const socketsPerAddress = 3000

var (
	// Sockets are live connections, by WebSocket or by polling.
	Sockets = &Stock{
		total: 50_000, spare: 5000, shared: socketsPerAddress, scarce: socketsPerAddress, own: 10,
		refusal: refusal.RateLimited.New("manySockets", "max", socketsPerAddress),
	}
	// Bodies are the bytes of large requests that are being received or answered.
	Bodies = &Stock{total: 64 << 20, spare: 16 << 20, shared: 16 << 20, scarce: 1 << 20, own: 256 << 10, refusal: ErrTooFast}
)

// Hold takes n of a stock for a caller. They call release once, to give it back.
func (l *Limits) Hold(who Who, s *Stock, n int) (release func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	own, payer := l.accountsOf(who, now)
	total, share := s.total, s.shared
	if l.held[s] >= s.total/2 {
		share = s.scarce
	}
	if own != nil && own.held[s]+n <= s.own {
		payer, total, share = own, s.total+s.spare, s.own
	}
	switch {
	case l.held[s]+n > total:
		return nil, ErrServerFull
	case payer.held[s]+n > share && !l.off:
		return nil, s.refusal
	}
	a := l.addresses[who.Network()]
	if a.holds == nil {
		a.holds = map[guest.ID]int{}
	}
	if payer.held == nil {
		payer.held = map[*Stock]int{}
	}
	l.held[s] += n
	payer.held[s] += n
	a.holds[who.Guest]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.held[s] -= n
		payer.held[s] -= n
		if a.holds[who.Guest]--; a.holds[who.Guest] == 0 {
			delete(a.holds, who.Guest)
		}
		l.accountsOf(who, time.Now()) // they were there until now
	}, nil
}
