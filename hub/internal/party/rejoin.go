package party

import (
	"context"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/share"
)

var errGuessing = refusal.RateLimited.Saying("partyrefusal.guesses")

// A guesser waits by the rule of guessing. Past commonGuesses from all of them
// together, only an address with no wrong code in a code's life is heard, and only
// mostGuessers of those. So a code meets at most about 4,000 guesses, of 64 million.
const (
	commonGuesses = 1000
	mostGuessers  = 2000
)

var (
	guessing = share.Rule{
		Guest:   share.Pace{Every: 2 * time.Second, Burst: 20},
		Address: share.Pace{Every: time.Second, Burst: 40},
	}
	guessingOnce = share.Rule{Address: share.Pace{Every: lobby.CodeLife, Burst: 1}}
)

// guesses counts wrong rejoin codes.
type guesses struct {
	common    *rate.Limiter
	each      share.Book
	addresses share.Book
}

func newGuesses() guesses {
	return guesses{common: rate.NewLimiter(rate.Every(lobby.CodeLife/commonGuesses), commonGuesses)}
}

// areMany reports whether the party must stay in memory, so as not to forget them.
func (g *guesses) areMany(now time.Time) bool { return g.common.TokensAt(now) < commonGuesses/2 }

// try calls check unless the caller must wait, and counts it if it fails.
func (g *guesses) try(caller share.Caller, now time.Time, check func() error) error {
	address := share.Caller{Addr: caller.Addr}
	if !g.each.Allows(caller, now) {
		return errGuessing
	}
	if g.common.TokensAt(now) < 1 {
		if !g.addresses.Allows(address, now) {
			return errGuessing
		}
		if g.addresses.Forget(now); g.addresses.Addresses() >= mostGuessers {
			return errGuessing
		}
	}
	err := check()
	if err != nil {
		g.common.AllowN(now, 1)
		g.each.Spend(guessing, caller, now)
		g.addresses.Spend(guessingOnce, address, now)
	}
	return err
}

// PlaceOf returns the member whose place a rejoin code gives, and leaves the
// code unspent. A wrong code counts against the same limit as a wrong rejoin,
// so asking here is no faster a way to guess.
func (g *Registry) PlaceOf(ctx context.Context, id string, who guest.ID, from netip.Addr, code string) (member lobby.MemberID, err error) {
	err = g.Do(ctx, id, func(p *party) error {
		now := p.config.Clock.Now()
		return p.guesses.try(p.callerOf(who, from), now, func() error {
			m, err := p.lobby.PlaceOf(code, now)
			if err == nil {
				member = m.ID
			}
			return err
		})
	})
	return member, err
}
