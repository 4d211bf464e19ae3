package party

import (
	"slices"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/socket"
)

var errBorrowedPowers = refusal.NotAllowed.Saying("person.errBorrowedPowers")

// outlastsUndo reports whether a command would let a stranger who has been joined
// to a host keep the host's powers or place after the join is undone.
func (p *party) outlastsUndo(browser guest.ID, c lobby.Command) bool {
	if c.Type != "key" && c.Type != "code" && c.Type != "approve" || !p.isHost(browser) {
		return false
	}
	who := p.config.People.Of(browser)
	own := func(id guest.ID) bool { return p.config.People.Settled(browser, id) }
	if slices.ContainsFunc(who.IDs(), func(id guest.ID) bool { return p.lobby.IsHost(id) && own(id) }) {
		return false
	}
	m := p.lobby.Member(c.Member)
	if claim, open := p.lobby.OpenClaim(c.Claim, p.config.Clock.Now()); open && c.Type == "approve" {
		m = p.lobby.Member(claim.Member)
	}
	return c.Type == "key" || m != nil && who.Has(m.Guest) && !own(m.Guest)
}

// follow keeps a new listener right as their person changes.
func (p *party) follow(l *Listener) {
	l.unfollow = p.config.People.Follow(l.guest, func() {
		l.actor.Post(func(p *party) {
			p.audience.stale = true
			p.closeIfCutOff(l)
		})
	})
	p.closeIfCutOff(l)
}

func (p *party) closeIfCutOff(l *Listener) {
	if p.config.People.Of(l.guest).CutOff {
		l.conn.Close(socket.CutOff, "")
	}
}

// knows returns the id under which the party knows a browser's person.
func (p *party) knows(browser guest.ID) guest.ID { return p.lobby.Knows(p.config.People.Of(browser)) }

// isHost reports whether a browser's person has the host's powers.
func (p *party) isHost(browser guest.ID) bool { return p.lobby.HostedBy(p.config.People.Of(browser)) }

// inAudience reports whether any browser of a guest's person is in the audience.
func (p *party) inAudience(id guest.ID) bool {
	return p.audience.has(id) || slices.ContainsFunc(p.config.People.Of(id).Joined, p.audience.has)
}
