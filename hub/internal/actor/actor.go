// Package actor gives each room or party a goroutine of its own. It loads an
// actor when someone asks for it, runs calls on it one at a time, wakes it
// when it wants, contains its panics, and lets it go when it is idle.
package actor

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// idleLife is how long an idle actor stays in memory after its last call.
const idleLife = time.Minute

// Why an actor leaves.
var (
	ErrIdle     = errors.New("it was idle")
	ErrEvicted  = errors.New("it must be loaded again")
	ErrPanic    = errors.New("it panicked")
	ErrShutdown = errors.New("the server is stopping")
)

// State is what one actor owns. Its methods run on the actor's goroutine.
type State interface {
	// Tend does what has come due. It runs after loading, after every call, and
	// at the time that it last returned, unless that was zero.
	Tend(now time.Time) (again time.Time)
	// Idle reports whether the actor could leave memory unnoticed.
	Idle() bool
	// Leave is the last call. It closes the actor's sockets and waits for
	// the goroutines that it started.
	Leave(why error)
}

// Actor is the goroutine of one State, for as long as it stays in memory.
type Actor[T State] struct {
	ctx  context.Context
	stop context.CancelCauseFunc
	// inbox has no buffer, so a call that was taken is a call that runs.
	inbox chan func(T)
	poked chan struct{}
	ended chan struct{}
}

// Context ends when the actor begins to leave.
func (a *Actor[T]) Context() context.Context { return a.ctx }

// Stop makes the actor leave once the call in hand returns.
func (a *Actor[T]) Stop(why error) { a.stop(why) }

// Post waits for the actor to take a call, and not for the call to finish.
// It reports false if the actor has left. The actor must not call it.
func (a *Actor[T]) Post(call func(T)) bool {
	select {
	case a.inbox <- call: // an actor is mostly waiting, and this costs far less than a choice of two
		return true
	default:
	}
	select {
	case a.inbox <- call:
		return true
	case <-a.ctx.Done():
		return false
	}
}

// Poke has the actor call Tend soon. It never blocks.
func (a *Actor[T]) Poke() {
	select {
	case a.poked <- struct{}{}:
	default:
	}
}

// live runs the actor until it leaves.
func (a *Actor[T]) live(state T, clock func() time.Time) {
	timer := time.NewTimer(idleLife)
	defer timer.Stop()
	defer context.AfterFunc(a.ctx, a.Poke)() // which spares every call a case in the select
	var lastCall, alarm time.Time
	for called := true; a.ctx.Err() == nil; {
		now := clock()
		if called {
			lastCall, called = now, false
		}
		wake := state.Tend(now)
		if leave := lastCall.Add(idleLife); state.Idle() {
			if !now.Before(leave) {
				a.stop(ErrIdle)
				return // a call that is taken now would run on an actor that is leaving
			}
			wake = Earliest(wake, leave)
		}
		// An alarm that rings early does no harm, so it only moves forward in
		// time once it has rung. Most calls then leave the timer alone.
		if !wake.IsZero() && (alarm.IsZero() || wake.Before(alarm)) {
			alarm = wake
			timer.Reset(alarm.Sub(clock()))
		}
		select {
		case call := <-a.inbox:
			call(state)
			called = true
		case <-a.poked:
			alarm = time.Time{} // the clock may have jumped
		case <-timer.C:
			alarm = time.Time{}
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
