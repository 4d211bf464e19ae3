package lobby

import "slices"

// sparePlace returns the entry that a newcomer takes over, or nobody for a new one.
// Entries of those who left without playing are kept for their return while they
// are few. Then the oldest goes, and last of all one that was muted or removed.
func (l *Lobby) sparePlace(now Moment) MemberID {
	if len(l.Members) < MaxMembers {
		return 0
	}
	recorded := l.onRecord()
	spare := l.inLine(func(m *Member) bool {
		return m.Gone && !recorded[m.ID] && (m.code == "" || !now.Now.Before(m.codeExpires))
	})
	if len(spare) == 0 || len(spare) < MaxMembers && len(l.Members) < maxEver {
		return 0
	}
	return spare[max(slices.IndexFunc(spare, func(m *Member) bool { return !m.Muted && !m.Removed }), 0)].ID
}

// onRecord marks, by ID, the members whom a game, a tournament or a season names.
func (l *Lobby) onRecord() []bool {
	named := make([]bool, len(l.Members)+1)
	for _, m := range l.Matches {
		if m.Opened || m.Stage != Cancelled {
			named[m.Players[0]], named[m.Players[1]] = true, true
		}
	}
	for _, t := range l.Tournaments {
		for _, id := range slices.Concat(t.Entrants, t.Absent, t.pastByes) {
			named[id] = true
		}
	}
	for entry, to := range l.credits {
		named[entry], named[to] = true, true
	}
	return named
}

// passesThrough reports whether a member came late to the running tournament, and has had no game in it.
func (l *Lobby) passesThrough(m *Member) bool {
	t := l.Running()
	if t == nil || m.lateTo != t.Number || !t.Has(m.ID) || t.keeps(m.ID) {
		return false
	}
	return !slices.ContainsFunc(l.Matches, func(match *Match) bool {
		_, plays := match.SideOf(m.ID)
		return plays && (match.Stage == Playing || match.Tournament == t && (match.Opened || match.Stage == Over))
	})
}
