package lobby

import (
	"slices"
	"time"
)

// giveUp returns the changes for the place that a guest holds as they take
// another back. Most people join afresh on a new phone before they think of
// asking the host, and that stray entry must hand nobody a win.
func (l *Lobby) giveUp(place *Member) []Change {
	var changes []Change
	t := l.Running()
	stray := t != nil && t.Has(place.ID) && !t.keeps(place.ID)
	if m := place.Match; m != nil && !stray && !m.isOwed() {
		changes = append(changes, cancelled{m.ID})
	}
	if stray {
		changes = append(changes, struck{place.ID})
	}
	if !place.Gone {
		changes = append(changes, left{Member: place.ID})
	}
	return changes
}

// keeps reports whether an entrant's results stand when they give up their
// place: they have played, and the schedule has no game of theirs left to give away.
func (t *Tournament) keeps(id MemberID) bool {
	pairedIn, played := 0, 0
	for _, m := range t.Matches {
		if _, plays := m.SideOf(id); plays {
			pairedIn++
			if m.wasPlayedOut() {
				played++
			}
		}
	}
	switch t.Format {
	case RoundRobin:
		return played == t.legs()*(len(t.Entrants)-1)
	case Swiss:
		return pairedIn > 0 // their opponents could not make up the round
	}
	return played > 0 && !slices.Contains(t.Bracket().survivors(), id)
}

func (m *Match) wasPlayedOut() bool {
	return m.Opened && m.Stage == Over && !slices.Contains([]string{reasonLeft, reasonForfeit, reasonAbandoned}, m.Reason)
}

// struck takes an entrant out of the running tournament, with all their games,
// as if they had never entered. In a knockout their place becomes a bye, so
// those whom they beat are back in it.
type struck struct {
	Member MemberID `json:"member"`
}

func (e struck) apply(l *Lobby, at time.Time) {
	t := l.Current
	isStruck := func(id MemberID) bool { return id == e.Member }
	t.Entrants = slices.DeleteFunc(t.Entrants, isStruck)
	t.Byes = slices.DeleteFunc(slices.Clone(t.Byes), isStruck)
	if place := slices.Index(t.places, e.Member); place >= 0 {
		t.places[place] = 0
	}
	for _, m := range l.Matches {
		if _, plays := m.SideOf(e.Member); plays && (m.IsLive() || m.Tournament == t && m.Stage == Over) {
			cancelled{m.ID}.apply(l, at)
		}
	}
}
