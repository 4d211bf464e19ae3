package lobby

import (
	"slices"

	"siam/hub/internal/guest"
)

// Clone returns a copy that shares nothing which Apply rewrites. Members, matches
// and tournaments point at each other, so each pointer is led to its copy.
func (l *Lobby) Clone() *Lobby {
	c := *l
	c.hosts, c.keys, c.Challenges = slices.Clone(l.hosts), slices.Clone(l.keys), slices.Clone(l.Challenges)
	c.activeHosts = slices.Clone(l.activeHosts)
	c.Members, c.Matches, c.Tournaments = copies(l.Members), copies(l.Matches), copies(l.Tournaments)
	ownMatches := func(matches []*Match) []*Match {
		own := slices.Clone(matches)
		for i, m := range own {
			own[i] = c.Match(m.ID)
		}
		return own
	}

	c.byGuest = make(map[guest.ID]*Member, len(l.byGuest))
	for id, m := range l.byGuest {
		c.byGuest[id] = c.Member(m.ID)
	}
	for _, m := range c.Members {
		if m.Match != nil {
			m.Match = c.Match(m.Match.ID)
		}
	}
	for _, t := range c.Tournaments {
		t.Entrants, t.places, t.Matches = slices.Clone(t.Entrants), slices.Clone(t.places), ownMatches(t.Matches)
		for _, m := range t.Matches {
			m.Tournament = t
		}
	}
	c.Live = ownMatches(l.Live)
	if l.Current != nil {
		c.Current = c.Tournaments[l.Current.Number-1]
	}
	return &c
}

// copies returns pointers to copies, which take one allocation together.
func copies[T any](originals []*T) []*T {
	values, pointers := make([]T, len(originals)), slices.Clone(originals)
	for i, original := range originals {
		values[i] = *original
		pointers[i] = &values[i]
	}
	return pointers
}
