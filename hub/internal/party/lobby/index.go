package lobby

import (
	"time"

	"siam/hub/internal/index"
)

// Kind is the kind of a party's stream in the journal.
const Kind = "party"

// unusedLife is how long a party that nobody joined is kept.
const unusedLife = 7 * 24 * time.Hour

// Awake reports whether the party stays in memory with nobody looking.
func (l *Lobby) Awake() bool { return l.Running() != nil && !l.Running().IsHeld() }

// WaitingSince returns when the party last changed, if a tournament's deadlines run
// or a game is on.
func (l *Lobby) WaitingSince() time.Time {
	if !l.Awake() && len(l.Live) == 0 {
		return time.Time{}
	}
	return l.Changed
}

// Index says when the party is loaded or deleted, and whom it may call. Most hosts
// never close theirs, so one counts as finished whenever nothing is being played,
// and a club once it has had time for a break.
func (l *Lobby) Index() index.Listing {
	listing := index.Listing{Awake: l.Awake()}
	hour := l.Changed.Truncate(time.Hour).Add(time.Hour)
	if len(l.Members) == 0 {
		listing.Expires = hour.Add(unusedLife)
	} else if l.Running() == nil && len(l.Live) == 0 {
		listing.Finished = hour
		if l.isClub() && !l.Closed {
			listing.Finished = hour.Add(clubBreak)
		}
	}
	for _, m := range l.Members {
		if m.Guest != "" && !m.Gone {
			listing.Members = append(listing.Members, string(m.Guest))
		}
	}
	return listing
}

// Card is a party as a list or a link's preview shows it. It is stored: a field
// may be added, and none may change.
type Card struct {
	Title     string `json:"title,omitzero"`
	Members   int    `json:"members"` // who have not left
	Closed    bool   `json:"closed,omitzero"`
	ChangedMs int64  `json:"changed"`
}

// Summary returns the party's Card.
func (l *Lobby) Summary(*Lobby) index.Summary {
	staying := l.members(func(m *Member) bool { return !m.Gone })
	return index.Summary{Head: Card{l.Title, len(staying), l.Closed, l.Changed.UnixMilli()}}
}
