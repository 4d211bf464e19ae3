package lobby

import (
	"cmp"
	"slices"

	"siam/hub/internal/guest"
)

// Knows returns the id under which the party knows a person. All of a person's
// browsers get the same place, even if several of them have joined.
func (l *Lobby) Knows(who guest.Person) guest.ID {
	if len(who.Joined) == 0 {
		return who.Browser
	}
	var places []*Member
	for _, id := range who.IDs() {
		if m := l.MemberOf(id); m != nil {
			places = append(places, m)
		}
	}
	if len(places) == 0 {
		return who.Browser
	}
	return slices.MinFunc(places, func(a, b *Member) int {
		return cmp.Or(cmp.Compare(l.precedence(a), l.precedence(b)), cmp.Compare(a.ID, b.ID))
	}).Guest
}

// precedence orders the places of one person. The lowest is the one that they keep.
func (l *Lobby) precedence(m *Member) int {
	switch {
	case !m.Gone && l.isEntrant(m):
		return 0
	case !m.Gone && m.Match != nil:
		return 1
	case m.Removed:
		return 2
	case !m.Gone:
		return 3
	}
	return 4
}

func (l *Lobby) isEntrant(m *Member) bool { return l.Running() != nil && l.Running().Has(m.ID) }

// Entrants lists the guests who are entered in the running tournament.
func (l *Lobby) Entrants() (guests []guest.ID) {
	for _, m := range l.members(l.isEntrant) {
		guests = append(guests, m.Guest)
	}
	return guests
}

// Doubles returns the changes that leave each person one place, once their
// browsers have been joined. A place in a game or a tournament stays until that is over.
func (l *Lobby) Doubles(personOf func(guest.ID) guest.Person) (changes []Change) {
	for _, m := range l.Members {
		if !m.Gone && m.Match == nil && l.Knows(personOf(m.Guest)) != m.Guest && !l.isEntrant(m) {
			changes = append(changes, left{Member: m.ID})
		}
	}
	return changes
}

// byHost reports whether a request comes from a host.
func (l *Lobby) byHost(r request) bool { return l.IsHost(r.guest) || l.HostedBy(r.Caller) }
