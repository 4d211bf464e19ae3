package lobby

import (
	"slices"
	"time"
)

const (
	// eveningGap is how long a member, or a whole party, is idle between two evenings.
	eveningGap = 12 * time.Hour
	// clubBreak is how long a club may rest before it counts as finished.
	clubBreak = 90 * 24 * time.Hour
)

// club is what a party keeps from one evening to the next, beside its members and
// results. Apply replaces its slices and its map rather than writing into them, so clones share them.
type club struct {
	claims         []Claim
	claimsMade     int
	seasons        []seasonStart         // nothing until a host begins or names one
	credits        map[MemberID]MemberID // for whom an entry's season results count, if not for itself
	adjournedAt    time.Time
	earlierMatches int // how many were made before this evening
}

// isClub reports whether a host has shown that the party is to go on.
func (c club) isClub() bool { return !c.adjournedAt.IsZero() || len(c.seasons) > 0 }

// IsOfThisEvening reports whether a match was made since an evening was last ended.
func (c club) IsOfThisEvening(m *Match) bool { return m.ID > c.earlierMatches }

// IsAbsent reports whether a member is on the roster, and has had no part in this evening.
func (l *Lobby) IsAbsent(m *Member, now Moment) bool {
	idle := !m.waitingSince.After(l.adjournedAt) || now.Now.Sub(m.waitingSince) > eveningGap
	return idle && !m.Gone && m.Match == nil && !l.isEntrant(m) && !now.here(m)
}

// Roster returns the members whose names a returning guest picks from: the
// people who are in the party, and those who left it after a game.
func (l *Lobby) Roster() map[MemberID]bool {
	paired := make([]bool, len(l.Members)+1)
	for _, match := range l.Matches {
		if match.Stage != Cancelled {
			paired[match.Players[0]], paired[match.Players[1]] = true, true
		}
	}
	roster := map[MemberID]bool{}
	for _, m := range l.Members {
		if m.Bot == 0 && !m.Removed && (!m.Gone || paired[m.ID]) {
			roster[m.ID] = true
		}
	}
	return roster
}

// longestAbsent returns the member who gives way when a club is full, or nil.
func (l *Lobby) longestAbsent(now Moment) *Member {
	absent := l.members(func(m *Member) bool { return l.IsAbsent(m, now) })
	if !l.isClub() || len(absent) == 0 {
		return nil
	}
	return slices.MinFunc(absent, func(a, b *Member) int { return a.waitingSince.Compare(b.waitingSince) })
}

// adjourn ends the evening, and leaves the party open for the next.
func (l *Lobby) adjourn(request) ([]Change, error) {
	return append(l.cutShort(func(*Match) bool { return true }), adjourned{}), nil
}

// NextEvening returns the changes with which a party is taken up again: the
// end of its last evening, if that is long past and left nothing unfinished.
func (l *Lobby) NextEvening(now time.Time) []Change {
	if now.Sub(l.Changed) <= eveningGap || len(l.Members) == 0 || l.Running() != nil || len(l.Live) > 0 {
		return nil
	}
	return []Change{adjourned{Late: true}}
}

// adjourned ends an evening. Those whose games it calls off are still told so, unless it comes late.
type adjourned struct {
	Late bool `json:"late,omitzero"`
}

func (e adjourned) apply(l *Lobby, at time.Time) {
	l.adjournedAt, l.earlierMatches = at, len(l.Matches)
	l.Current, l.Challenges, l.claims = nil, nil, nil
	for _, m := range l.Members {
		m.Seeking, m.Resting = false, false
		if e.Late || m.Notice.Kind != noticeCalledOff {
			m.Notice = Notice{}
		}
	}
}

func (l *Lobby) reopen(request) ([]Change, error) { return l.Reopen(), nil }

// Reopen returns the changes that begin a new evening of a closed party.
func (l *Lobby) Reopen() []Change {
	if !l.Closed {
		return nil
	}
	return []Change{unclosed{}, adjourned{Late: true}}
}

type unclosed struct{}

func (unclosed) apply(l *Lobby, _ time.Time) { l.Closed = false }
