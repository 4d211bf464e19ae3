// Package keeper gives each room or party a goroutine of its own. It loads a
// resident when someone asks for it, runs calls on it one at a time, wakes it
// when it wants, contains its panics, and lets it go when it is idle.
package keeper

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// idleLife is how long an idle resident stays in memory after its last call.
const idleLife = time.Minute

// Why a resident leaves.
var (
	ErrIdle     = errors.New("it was idle")
	ErrEvicted  = errors.New("it must be loaded again")
	ErrPanic    = errors.New("it panicked")
	ErrShutdown = errors.New("the server is stopping")
)

// Resident is state that one goroutine owns. Its methods run on that goroutine.
type Resident interface {
	// Tend does what has come due. It runs after loading, after every call, and
	// at the time that it last returned, unless that was zero.
	Tend(now time.Time) (again time.Time)
	// Idle reports whether the resident could leave memory unnoticed.
	Idle() bool
	// Leave is the last call. It closes the resident's sockets and waits for
	// the goroutines that it started.
	Leave(why error)
}

// Home is the way to one resident, for as long as it stays in memory.
type Home[T Resident] struct {
	ctx  context.Context
	stop context.CancelCauseFunc
	// inbox has no buffer, so a call that was taken is a call that runs.
	inbox chan func(T)
	ended chan struct{}
}

// Context ends when the resident begins to leave.
func (h *Home[T]) Context() context.Context { return h.ctx }

// Stop makes the resident leave once the call in hand returns.
func (h *Home[T]) Stop(why error) { h.stop(why) }

// Post waits for the resident to take a call, and not for the call to finish.
// It reports false if the resident has left. The resident must not call it.
func (h *Home[T]) Post(call func(T)) bool {
	select {
	case h.inbox <- call:
		return true
	case <-h.ctx.Done():
		return false
	}
}

// live runs the resident until it leaves.
func (h *Home[T]) live(resident T) {
	timer := time.NewTimer(idleLife)
	defer timer.Stop()
	lastCall := time.Now()
	alarm := lastCall.Add(idleLife)
	for h.ctx.Err() == nil {
		now := time.Now()
		wake := resident.Tend(now)
		if leave := lastCall.Add(idleLife); resident.Idle() {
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
			call(resident)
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
