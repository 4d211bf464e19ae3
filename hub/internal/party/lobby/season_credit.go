package lobby

import (
	"maps"
	"time"

	"siam/hub/internal/refusal"
)

// credit has one entry's season results count for another member: a person who
// joined afresh instead of picking their name. With "on":false they count for the entry again.
func (l *Lobby) credit(r request) ([]Change, error) {
	entry, err := l.placeNamed(r)
	if err != nil {
		return nil, err
	}
	if !r.on() {
		return changeTo(l.credits[entry.ID], 0, credited{Member: entry.ID}), nil
	}
	switch to := l.Member(r.To); {
	case r.To == 0:
		return nil, missing("to")
	case to == nil || to.Bot > 0:
		return nil, errNoMember
	}
	for id := r.To; id != 0; id = l.credits[id] {
		if id == entry.ID {
			return nil, refusal.NotAllowed.Saying("season.errCircle", "name", entry.Name)
		}
	}
	return changeTo(l.credits[entry.ID], r.To, credited{entry.ID, r.To}), nil
}

type credited struct {
	Member MemberID `json:"member"`
	To     MemberID `json:"to,omitzero"`
}

func (e credited) apply(l *Lobby, _ time.Time) {
	credits := map[MemberID]MemberID{}
	maps.Copy(credits, l.credits)
	credits[e.Member], l.credits = e.To, credits
}

// creditedWith returns the member for whom an entry's season results count.
func (l *Lobby) creditedWith(id MemberID) *Member {
	for l.credits[id] != 0 {
		id = l.credits[id]
	}
	return l.Member(id)
}

// MemberName names a member.
type MemberName struct {
	ID   MemberID `json:"id"`
	Name string   `json:"name"`
}

// otherEntries returns the entries that a host has credited to a member, directly or by way of another.
func (l *Lobby) otherEntries(m *Member) (entries []MemberName) {
	for _, entry := range l.Members {
		if entry != m && l.creditedWith(entry.ID) == m {
			entries = append(entries, MemberName{entry.ID, entry.Name})
		}
	}
	return entries
}

// People returns the members to whom an entry can be credited.
func (s Season) People() (people []MemberName) {
	roster := s.lobby.Roster()
	for _, m := range s.lobby.Members {
		if roster[m.ID] && s.lobby.credits[m.ID] == 0 {
			people = append(people, MemberName{m.ID, m.Name})
		}
	}
	return people
}
