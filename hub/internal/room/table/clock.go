package table

import (
	"slices"
	"time"

	"siam/hub/internal/wire"
)

// maxLagCredit bounds how much of a turn is put down to the network.
const maxLagCredit = 500 * time.Millisecond

// Control is one side's time allowance.
type Control struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
	Days        int   `json:"daysPerMove,omitzero"` // in a slow game, where InitialMs is as long
}

// ControlOf returns the allowance that a checked request asks for.
func ControlOf(asked wire.Control) Control {
	if asked.Days > 0 {
		asked.InitialMs = int64(asked.Days) * day.Milliseconds()
	}
	return Control(asked)
}

// A clock that allows more than either of these is long: its room leaves memory between moves.
const (
	longInitial   = 15 * time.Minute
	longIncrement = time.Minute
)

func (t *Table) hasLongClock() bool {
	return t.Game.Control != nil && slices.ContainsFunc(t.Game.Control[:], func(c Control) bool {
		return c.InitialMs > longInitial.Milliseconds() || c.IncrementMs > longIncrement.Milliseconds()
	})
}

// ticking reports whether a clock runs. They start once each side has moved, or
// at once in a slow game.
func (t *Table) ticking() bool {
	return t.Game.Control != nil && t.Playing() && !t.Game.Paused && (t.Game.Played() >= 2 || t.Slow())
}

// awaitsFirstMove reports whether the deadline for a first move runs.
func (t *Table) awaitsFirstMove() bool {
	return t.Setup.FirstMoveMs > 0 && t.Playing() && !t.Game.Paused && t.Game.Played() < 2
}

// Deadline returns the moment at which the side to move loses, given the round
// trip to its player, or false if it may think for ever.
func (t *Table) Deadline(lag time.Duration) (time.Time, bool) {
	var allowed int64
	switch {
	case t.Game.Held:
		return time.Time{}, false
	case t.ticking():
		allowed = t.Game.left[t.turn()]
	case t.awaitsFirstMove():
		allowed = t.Setup.FirstMoveMs
	default:
		return time.Time{}, false
	}
	return t.Game.turnStart.Add(time.Duration(allowed)*time.Millisecond + credit(lag)), true
}

func credit(lag time.Duration) time.Duration { return min(max(lag, 0), maxLagCredit) }

// leftAt returns the milliseconds on each clock.
func (t *Table) leftAt(now time.Time) [2]int64 {
	left := t.Game.left
	if t.ticking() && !t.Game.Held {
		spent := max(now.Sub(t.Game.turnStart).Milliseconds(), 0)
		left[t.turn()] = max(left[t.turn()]-spent, 0)
	}
	return left
}

func (t *Table) leftAfterMove(call Call) [2]int64 {
	if t.Slow() {
		return t.Game.leftAfter(0)
	}
	left := t.leftAt(call.Now.Add(-credit(call.Lag)))
	if t.ticking() {
		left[t.turn()] += t.Game.Control[t.turn()].IncrementMs
	}
	return left
}

// leftAfter returns the clocks as they stood after the game's first n moves.
func (g *Game) leftAfter(n int) [2]int64 {
	switch {
	case g.Control == nil:
		return [2]int64{}
	case n == 0:
		return [2]int64{g.Control[0].InitialMs, g.Control[1].InitialMs}
	}
	return g.Steps[n-1].LeftMs
}

// Timeout ends the game if its Deadline has come.
type Timeout struct{}

func (Timeout) decide(t *Table, call Call) ([]Change, error) {
	deadline, set := t.Deadline(call.Lag)
	if !set || call.Now.Before(deadline) {
		return nil, nil
	}
	if t.calledOffByTime() {
		return t.callOff(call.Now), nil
	}
	reason := ByTime
	if t.awaitsFirstMove() {
		reason = ByAbandonment
	}
	return t.end(new(t.turn().Other()), reason, call.Now), nil
}

// StartClock starts the turn afresh after an outage, which nobody is charged for.
// The zero value starts it at once.
type StartClock struct {
	At   time.Time // when the clock runs again
	Hold bool      // it stands until the next StartClock
}

// Equal reports whether two would be stored alike.
func (a StartClock) Equal(b StartClock) bool {
	return a.Hold == b.Hold && a.At.UnixMilli() == b.At.UnixMilli()
}

func (a StartClock) decide(t *Table, _ Call) ([]Change, error) {
	if !t.ticking() && !t.awaitsFirstMove() {
		return nil, nil
	}
	reset := ClockReset{Held: a.Hold}
	if !a.At.IsZero() {
		reset.StartMs = a.At.UnixMilli()
	}
	return []Change{reset}, nil
}

// Start returns the StartClock that the clock of the side to move is waiting by,
// which is zero if it is not waiting.
func (t *Table) Start(now time.Time) StartClock {
	if g := &t.Game; g.turnStart.After(now) && !g.Held {
		return StartClock{At: g.turnStart}
	}
	return StartClock{Hold: t.Game.Held}
}

// ClockReset records that the running clock went back to the start of its turn.
type ClockReset struct {
	StartMs int64 `json:"start,omitzero"` // when it runs again, if not at once
	Held    bool  `json:"held,omitzero"`  // it stands until the next ClockReset or move
}

func (c ClockReset) apply(t *Table, at time.Time) {
	t.Game.turnStart, t.Game.Held = at, c.Held
	if c.StartMs != 0 {
		t.Game.turnStart = time.UnixMilli(c.StartMs)
	}
}
