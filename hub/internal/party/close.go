package party

import "context"

// Shut closes a party as its host could. It is for the operator.
func (g *Registry) Shut(ctx context.Context, id string) error {
	return g.Do(ctx, id, func(p *party) error {
		now := p.config.Clock.Now()
		if err := p.recover(now); err != nil {
			return err
		}
		return p.commit(p.lobby.Closing(), now)
	})
}
