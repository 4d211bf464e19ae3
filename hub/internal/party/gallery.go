package party

import (
	"net/netip"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

const (
	maxOnlookers = 2000
	// An address's share of the onlookers has a part that connections with no token cannot fill.
	addressShare, tokenlessShare = 1200, 1000
	// In a full gallery an address still gets a few places, up to a last limit.
	lastShare, lastOnlookers = 5, 3000
	// ownConnections is how many connections of a member or a host take no place.
	ownConnections = 10
)

var errCrowded = refusal.RateLimited.Saying("partyrefusal.crowded")

// gallery counts the connections of those who are neither members nor hosts.
type gallery struct {
	total int
	from  map[netip.Addr]int
}

// seat gives a listener a place, unless they need none.
func (p *party) seat(l *Listener) error {
	if p.belongs(l.guest) && p.audience.connections[l.guest] < ownConnections {
		return nil
	}
	g := &p.audience.gallery
	if !g.admits(l.with.From, l.guest != "") {
		return errCrowded
	}
	if g.from == nil {
		g.from = map[netip.Addr]int{}
	}
	g.total++
	g.from[l.with.From]++
	l.onlooker = true
	return nil
}

func (p *party) belongs(browser guest.ID) bool {
	if browser == "" {
		return false
	}
	m := p.lobby.MemberOf(p.knows(browser))
	return m != nil && !m.Gone || p.isHost(browser)
}

func (g *gallery) admits(from netip.Addr, hasToken bool) bool {
	switch held := g.from[from]; {
	case !from.IsValid():
		return g.total < maxOnlookers
	case g.total >= maxOnlookers:
		return held < lastShare && g.total < lastOnlookers
	case hasToken:
		return held < addressShare
	default:
		return held < tokenlessShare
	}
}

func (g *gallery) remove(l *Listener) {
	if !l.onlooker {
		return
	}
	g.total--
	if g.from[l.with.From]--; g.from[l.with.From] == 0 {
		delete(g.from, l.with.From)
	}
}
