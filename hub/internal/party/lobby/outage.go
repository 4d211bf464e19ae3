package lobby

import (
	"slices"
	"time"
)

// WaitForGuests returns the changes that make up for an outage, which began at a
// time: the tournament waits from then until its guests are back.
func (l *Lobby) WaitForGuests(began time.Time) []Change {
	if l.Awake() {
		return []Change{held{Since: began}}
	}
	return nil
}

// PhonesVanished is WaitForGuests for a network that has been silent since a time.
// A tournament in which no guest is called or playing has nothing to wait for.
func (l *Lobby) PhonesVanished(since time.Time) []Change {
	if !slices.ContainsFunc(l.Phones(), func(m *Member) bool { return m.Match != nil && m.Match.Tournament != nil }) {
		return nil
	}
	if t := l.Running(); t != nil && since.Before(t.runningSince) {
		since = t.runningSince // the time before that has been given back
	}
	return l.WaitForGuests(since)
}

// Phones returns the guests who depend on the party's network. A host may be at
// the server's own keyboard, so hosts count only where nobody else plays.
func (l *Lobby) Phones() []*Member {
	isGuest := func(m *Member) bool { return !m.Gone && m.Bot == 0 }
	if others := l.members(func(m *Member) bool { return isGuest(m) && !l.IsHost(m.Guest) }); len(others) > 0 {
		return others
	}
	return l.members(isGuest)
}

// NeedsPhones reports whether a guest or a host has a game or a place in a tournament at stake.
func (l *Lobby) NeedsPhones() bool {
	t := l.Running()
	return (t != nil || len(l.Live) > 0) && slices.ContainsFunc(l.Members, func(m *Member) bool {
		return !m.Gone && m.Bot == 0 && (m.Match != nil || t != nil && t.Has(m.ID))
	})
}

// isDeserted reports whether every guest has vanished at once. That is the
// Wi-Fi failing rather than people leaving, and it must knock nobody out.
func (l *Lobby) isDeserted(now Moment) bool {
	if now.Unattended {
		return true
	}
	expected := false
	for _, m := range l.Phones() {
		if !now.Away && now.Present(m) {
			return false
		}
		expected = expected || l.Current.Has(m.ID)
	}
	return expected
}

// isPast reports whether a guest's deadline has passed, and it is known by now
// whether the network was up at that moment.
func (m Moment) isPast(deadline time.Time) bool {
	return !m.Now.Before(deadline) && (m.Away || m.Heard.IsZero() || !m.Heard.Before(deadline))
}
