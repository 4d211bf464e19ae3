package party

import (
	"context"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
)

var errGuessing = refusal.RateLimited.Saying("partyrefusal.guesses")

// PlaceOf returns the member whose place a rejoin code gives, and leaves the
// code unspent. A wrong code counts against the same limit as a wrong rejoin,
// so asking here is no faster a way to guess.
func (g *Registry) PlaceOf(ctx context.Context, id, code string) (member lobby.MemberID, err error) {
	err = g.Do(ctx, id, func(p *party) error {
		now := p.config.Clock.Now()
		if p.guesses.TokensAt(now) < 1 {
			return errGuessing
		}
		m, err := p.lobby.PlaceOf(code, now)
		if err != nil {
			p.guesses.AllowN(now, 1)
			return err
		}
		member = m.ID
		return nil
	})
	return member, err
}
