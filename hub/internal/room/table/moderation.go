package table

import (
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// maxBarred bounds the guests that a room keeps out, and maxAdmitted those that a closed room lets back.
const (
	maxBarred   = 1000
	maxAdmitted = 1000
)

// ErrNotMaker refuses a maker's power to anyone else. A party's room has no maker.
var ErrNotMaker = refusal.NotAllowed.Saying("seat.errNotMaker")

func (t *Table) checkMaker(call Call) error {
	switch {
	case call.Guest == "":
		return errNoToken
	case !call.is(t.Setup.Maker) || t.Setup.Imported:
		return ErrNotMaker
	}
	return nil
}

func (t *Table) checkSpectator(who guest.ID, call Call) error {
	if err := t.checkMaker(call); err != nil {
		return err
	}
	if who == "" || t.Seated(who) || call.is(who) {
		return refusal.NotFound.Saying("seat.errNoSpectator")
	}
	return nil
}

// IsMuted reports whether a guest may not chat.
func (t *Table) IsMuted(who guest.ID) bool { return slices.Contains(t.muted, who) }

// MuteSpectator is Mute on the word of the room's maker.
type MuteSpectator Mute

func (a MuteSpectator) decide(t *Table, call Call) ([]Change, error) {
	err := t.checkSpectator(a.Guest, call)
	if !a.Muted && t.IsMuted(a.Guest) {
		err = t.checkMaker(call) // they may have sat down since
	}
	if err != nil {
		return nil, err
	}
	return Mute(a).decide(t, call)
}

// Eject sends a spectator away and keeps them out, or lets them come back. It is for the maker.
type Eject struct {
	Guest  guest.ID
	Barred bool
}

func (a Eject) decide(t *Table, call Call) ([]Change, error) {
	if err := t.checkSpectator(a.Guest, call); err != nil || slices.Contains(t.Barred, a.Guest) == a.Barred {
		return nil, err
	}
	return []Change{Ejected(a)}, nil
}

// Ejected records an Eject.
type Ejected struct {
	Guest  guest.ID `json:"guest"`
	Barred bool     `json:"barred"`
}

func (c Ejected) apply(t *Table, _ time.Time) {
	t.Barred = slices.DeleteFunc(slices.Clone(t.Barred), func(who guest.ID) bool { return who == c.Guest })
	if !c.Barred {
		return
	}
	t.Barred = append(t.Barred[max(len(t.Barred)-maxBarred+1, 0):], c.Guest)
	t.unqueue(c.Guest)
	if t.asked != nil && t.asked.Guest == c.Guest {
		t.asked, t.viewersAt = nil, t.V
	}
}

// Close keeps new spectators out, or lets them in again. Those who are Present may come and go.
type Close struct {
	Closed  bool
	Present []guest.ID
}

func (a Close) decide(t *Table, call Call) ([]Change, error) {
	if err := t.checkMaker(call); err != nil || a.Closed == t.closed.Closed {
		return nil, err
	}
	closed := RoomClosed{Closed: a.Closed}
	if a.Closed {
		closed.Admitted = a.Present[:min(len(a.Present), maxAdmitted)]
	}
	return []Change{closed}, nil
}

// RoomClosed records a Close.
type RoomClosed struct {
	Closed   bool       `json:"closed"`
	Admitted []guest.ID `json:"admitted,omitempty"`
}

func (c RoomClosed) apply(t *Table, _ time.Time) { t.closed, t.viewersAt = c, t.V }

// IsClosed reports whether the maker has closed the room to new spectators.
func (t *Table) IsClosed() bool { return t.closed.Closed }

// Bars returns why a person may not stay in the room, if they may not.
func (t *Table) Bars(who guest.Person) error {
	if slices.ContainsFunc(t.Barred, who.Has) && !t.belongs(who) {
		return errEjected
	}
	return nil
}

// Admits returns why a person may not enter the room, if they may not. A closed
// room with a free seat is open, or nobody could come to take it.
func (t *Table) Admits(who guest.Person) error {
	if err := t.Bars(who); err != nil || !t.closed.Closed || !t.full() || t.belongs(who) {
		return err
	}
	hasPlayed := slices.ContainsFunc(t.Index().Members, func(id string) bool { return who.Has(guest.ID(id)) })
	if !hasPlayed && !slices.ContainsFunc(t.closed.Admitted, who.Has) {
		return errClosed
	}
	return nil
}

var (
	errEjected = refusal.NotAllowed.Saying("seat.errEjected")
	errClosed  = refusal.NotAllowed.Saying("seat.errClosed")
)

// belongs reports whether a person made the room, sits in it, or has something to undo there.
func (t *Table) belongs(who guest.Person) bool {
	return who.Has(t.Setup.Maker) || slices.ContainsFunc(who.IDs(), t.Seated) ||
		slices.ContainsFunc(t.Newcomers, func(n Newcomer) bool { return who.Has(n.Holder) })
}
