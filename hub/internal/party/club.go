package party

import (
	"context"
	"net/netip"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
)

// Season is one season of a party, as one guest sees it.
type Season struct {
	lobby.Season
	Title   string
	Viewer  lobby.MemberID
	CanHost bool // the viewer is a host, and the party is not closed
}

// Season returns a season by its number, or for 0 the present one. A committed
// lobby never changes, so the adding up keeps no game waiting.
func (g *Registry) Season(ctx context.Context, id string, who guest.ID, from netip.Addr, number int) (s Season, err error) {
	var state *lobby.Lobby
	err = g.read(ctx, id, from, func(p *party) error {
		state, s.Title, s.CanHost = p.lobby, p.lobby.Title, p.isHost(who) && !p.lobby.Closed
		if m := state.MemberOf(p.knows(who)); m != nil {
			s.Viewer = m.ID
		}
		return nil
	})
	if err != nil {
		return Season{}, err
	}
	s.Season, err = state.Season(number)
	return s, err
}

// Reopen opens a closed party again, for whoever runs the server.
func (g *Registry) Reopen(ctx context.Context, id string) error {
	return g.Do(ctx, id, func(p *party) error { return p.commit(p.lobby.Reopen(), p.config.Clock.Now()) })
}
