// Package actor gives each room or party a goroutine of its own. It loads a
// state when someone asks for it, runs calls on it one at a time, wakes it
// when it wants, contains its panics, and lets it go when it is idle.
package actor

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// idleLife is how long an idle state stays in memory after its last call.
const idleLife = time.Minute

// Why a state leaves.
var (
	ErrIdle     = errors.New("it was idle")
	ErrEvicted  = errors.New("it must be loaded again")
	ErrPanic    = errors.New("it panicked")
	ErrShutdown = errors.New("the server is stopping")
)

// State is state that one goroutine owns. Its methods run on that goroutine.
type State interface {
	// Tend does what has come due. It runs after loading, after every call, and
	// at the time that it last returned, unless that was zero.
	Tend(now time.Time) (again time.Time)
	// Idle reports whether the state could leave memory unnoticed.
	Idle() bool
	// Leave is the last call. It closes the state's sockets and waits for
	// the goroutines that it started.
	Leave(why error)
}

// Actor is the way to one state, for as long as it stays in memory.
type Actor[T State] struct {
	ctx  context.Context
	stop context.CancelCauseFunc
	// inbox has no buffer, so a call that was taken is a call that runs.
	inbox chan func(T)
	ended chan struct{}
}

// Context ends when the state begins to leave.
func (h *Actor[T]) Context() context.Context { return h.ctx }

// Stop makes the state leave once the call in hand returns.
func (h *Actor[T]) Stop(why error) { h.stop(why) }

// Post waits for the state to take a call, and not for the call to finish.
// It reports false if the state has left. The state must not call it.
func (h *Actor[T]) Post(call func(T)) bool {
	select {
	case h.inbox <- call:
		return true
	case <-h.ctx.Done():
		return false
	}
}

// live runs the state until it leaves.
func (h *Actor[T]) live(state T) {
	timer := time.NewTimer(idleLife)
	defer timer.Stop()
	lastCall := time.Now()
	alarm := lastCall.Add(idleLife)
	for h.ctx.Err() == nil {
		now := time.Now()
		wake := state.Tend(now)
		if leave := lastCall.Add(idleLife); state.Idle() {
			if !now.Before(leave) {
				h.stop(ErrIdle)
			}
			wake = Earliest(wake, leave)
		}
		// An alarm that rings early does no harm, so it only moves forward in
		// time once it has rung. Most calls then leave the timer alone.
		if !wake.IsZero() && (alarm.IsZero() || wake.Before(alarm)) {
			alarm = wake
			timer.Reset(time.Until(alarm))
		}
		select {
		case call := <-h.inbox:
			call(state)
			lastCall = time.Now()
		case <-timer.C:
			alarm = time.Time{}
		case <-h.ctx.Done():
		}
	}
}

// Earliest returns the earliest of the times that are not zero.
func Earliest(times ...time.Time) time.Time {
	var first time.Time
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}

// Contain runs f, and returns its panic as an ErrPanic with the stack.
func Contain(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack())
		}
	}()
	f()
	return nil
}
