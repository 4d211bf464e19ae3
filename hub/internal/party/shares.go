package party

import (
	"maps"
	"net/netip"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/share"
)

// maxVersion bounds the time that a party takes to load. Past it, guests can only finish what has begun.
const maxVersion = 200_000

// The paces of commands that add to the journal.
var (
	guestsWriting = share.Rule{
		Guest:   share.Pace{Every: time.Second / 2, Burst: 100},
		Address: share.Pace{Every: time.Second / 3, Burst: 1200},
	}
	hostsWriting = share.Rule{Guest: share.Pace{Every: time.Second / 5, Burst: 1500}}
)

// shares is what callers have spent of a party. None of it is stored.
type shares struct {
	guests, hosts share.Book
	claimants     map[guest.ID]netip.Addr // where the claims that wait came from
}

func (p *party) callerOf(who guest.ID, from netip.Addr) share.Caller {
	m := p.lobby.MemberOf(p.knows(who))
	return share.Caller{Guest: who, Addr: from, Known: p.isHost(who) || m != nil && !m.Gone}
}

// withinShare runs a command's decision, and counts it against the caller if it was stored.
func (p *party) withinShare(caller share.Caller, c lobby.Command, now time.Time, decide func() error) error {
	book, rule := &p.shares.guests, guestsWriting
	if p.isHost(caller.Guest) {
		book, rule = &p.shares.hosts, hostsWriting
	} else if p.lobby.Version >= maxVersion && !c.Finishes() {
		return refusal.NotAllowed.Saying("partyrefusal.worn")
	}
	if !p.config.Paced || c.Finishes() && c.Type != "host" {
		return decide()
	}
	if !book.Allows(caller, now) {
		return share.ErrSpent
	}
	before := p.lobby.Version
	err := decide()
	if p.lobby.Version != before {
		book.Spend(rule, caller, now)
	}
	return err
}

// originsWith returns where each claim came from, with the one that a caller is about to make.
func (p *party) originsWith(caller share.Caller) map[guest.ID]netip.Addr {
	if p.shares.claimants == nil {
		p.shares.claimants = map[guest.ID]netip.Addr{}
	}
	maps.DeleteFunc(p.shares.claimants, func(who guest.ID, _ netip.Addr) bool {
		_, has := p.lobby.ClaimOf(who)
		return !has
	})
	p.shares.claimants[p.knows(caller.Guest)] = caller.Addr
	return p.shares.claimants
}
