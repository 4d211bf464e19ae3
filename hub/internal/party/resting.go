package party

import (
	"context"
	"net/netip"
	"time"

	"siam/hub/internal/clock"
)

// restWait is how long a party goes on with nobody connected, and no command or reader.
const restWait = 50 * time.Second

// attention is whether anyone is there to play or to watch. A party without it
// rests: its tournament waits as after an outage, and its computers stop.
type attention struct {
	lasts   clock.Pause
	resting bool
}

// attend notes that someone is there, or was until now.
func (p *party) attend(now time.Time) {
	if p.attention.resting {
		p.actor.Poke()
	}
	p.attention = attention{lasts: clock.PauseFor(now, restWait)}
}

// read is Do for someone at an address who follows a party with no connection.
func (g *Registry) read(ctx context.Context, id string, from netip.Addr, read func(*party) error) error {
	return g.Do(ctx, id, func(p *party) error {
		p.attend(p.config.Clock.Now())
		p.places.note(from, false)
		return read(p)
	})
}

// Attend notes that someone has read one of a party's games.
func (g *Registry) Attend(ctx context.Context, id string, from netip.Addr) error {
	return g.read(ctx, id, from, func(*party) error { return nil })
}

// restIfLeft has a party rest that has been left for long enough.
func (p *party) restIfLeft(now time.Time) error {
	if p.attention.lasts.Lasts(now) || p.hasConnection() {
		return nil
	}
	if !p.attention.resting && len(p.lobby.Live) > 0 {
		p.network.assumeAway()
	}
	p.attention = attention{resting: true}
	return p.commit(p.lobby.WaitForGuests(now), now)
}

// nextRest returns when the party may begin to rest, or zero.
func (p *party) nextRest(now time.Time) time.Time {
	if !p.attention.lasts.Lasts(now) {
		return time.Time{}
	}
	return p.attention.lasts.End()
}

func (p *party) hasConnection() bool {
	for _, r := range p.rooms {
		if r.view != nil && r.view.Visited {
			return true
		}
	}
	return len(p.audience.listeners) > 0
}
