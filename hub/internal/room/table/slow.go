package table

import (
	"time"

	"siam/hub/internal/refusal"
)

// A slow game gives each move a number of days. Its clock runs from the first
// move, and is full again after each. Nobody is expected to be there meanwhile.

const (
	day = 24 * time.Hour
	// A player's time is short when this share of it is left, or a day if that is less.
	shortShare = 6
)

// Slow reports whether the current game is played at days a move.
func (t *Table) Slow() bool { return t.Game.Control != nil && t.Game.Control[0].Days > 0 }

// perMove is the time for each move of a slow game.
func (t *Table) perMove() time.Duration { return time.Duration(t.Game.Control[0].Days) * day }

// calledOffByTime reports whether a flag would end the game with no winner. A
// player who has yet to move may never have learnt that the game began.
func (t *Table) calledOffByTime() bool { return t.Slow() && t.Game.Played() < 2 }

// slowPatience is Patience in a slow game, whose seats are safe while it is on.
// Before and after, a seat is kept for as long as a move may take.
func (t *Table) slowPatience(call Call) time.Duration {
	switch {
	case t.Playing():
		return t.perMove()
	case t.Game.Result != nil:
		return t.perMove() - call.since(t.Game.Ended)
	}
	return t.perMove() - call.since(t.Game.Began)
}

var errSlowGame = refusal.NotAllowed.Saying("slow.noAbsence")

// Extend moves a slow game's deadline by the length of an outage. Going back to
// the start of the turn, as StartClock does, would give away days.
type Extend struct{ By time.Duration }

func (a Extend) decide(t *Table, _ Call) ([]Change, error) {
	if !t.ticking() || a.By.Milliseconds() == 0 {
		return nil, nil
	}
	return []Change{ClockReset{StartMs: t.Game.turnStart.Add(a.By).UnixMilli()}}, nil
}

// WarnAt returns when the side to move is to be told that its time is short, or
// zero if it has been told or the game is not slow.
func (t *Table) WarnAt() time.Time {
	deadline, set := t.Deadline(0)
	if !set || !t.Slow() || t.Game.warned {
		return time.Time{}
	}
	return deadline.Add(-min(t.perMove()/shortShare, day))
}

// NextDue returns when the table next has something to do unasked, or zero.
func (t *Table) NextDue() time.Time {
	if at := t.WarnAt(); !at.IsZero() {
		return at
	}
	deadline, _ := t.Deadline(0)
	return deadline
}

// Warn notes that time is short, if WarnAt has come.
type Warn struct{}

func (Warn) decide(t *Table, call Call) ([]Change, error) {
	if at := t.WarnAt(); at.IsZero() || call.Now.Before(at) {
		return nil, nil
	}
	return []Change{Warned{}}, nil
}

// Warned records a Warn, so that a turn has one warning however often its room is loaded.
type Warned struct{}

func (Warned) apply(t *Table, _ time.Time) { t.Game.warned = true }
