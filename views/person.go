package views

import (
	"cmp"
	"time"
)

// Browsers is the page of a person's browsers.
type Browsers struct {
	Done     string    // what the last form did, if anything
	List     []Browser // this browser first
	Joins    []Join
	Recovery time.Time // when the recovery link was made, or zero
}

// Browser is one of a person's browsers.
type Browser struct {
	ID, Name  string
	Seen      time.Time
	UndoUntil time.Time // until when it could undo a join if it were cut off, or zero
}

// Join is a join of browsers that can be undone.
type Join struct {
	ID, With  string
	At, Until time.Time
}

// LinkOffer is a link that would join this browser to another person's.
type LinkOffer struct {
	Name, Browser string // of whoever made it; the name may be empty
	Browsers      int    // how many they have
	Made          time.Time
	Recovery      bool
	Rooms         int // how many of this browser's rooms they would get
	MoreRooms     bool
}

func (b Browsers) doneText(p Page) string {
	switch b.Done {
	case "joined", "cut", "undone":
		return p.T("person.done." + b.Done)
	case "notUndone":
		return p.T("person.errNoUndo")
	}
	return ""
}

func (o LinkOffer) who(p Page) string { return cmp.Or(o.Name, p.T("person.nameless")) }

// ago says how long ago something happened, which needs no time zone.
func ago(p Page, then time.Time) string {
	if span := time.Since(then); span >= 2*time.Minute {
		return p.T("person.ago", "span", roughSpan(p, span))
	}
	return p.T("person.justNow")
}

// roughSpan words a length of time in its largest unit.
func roughSpan(p Page, span time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case span >= 2*day:
		return p.T("person.days", "n", int(span.Round(day)/day))
	case span >= time.Hour:
		return p.T("person.hours", "n", int(span/time.Hour))
	}
	return p.T("person.minutes", "n", max(int(span/time.Minute), 1))
}
