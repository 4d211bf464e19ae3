package actor

import (
	"errors"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

type counter struct {
	calls int
	busy  bool
	alarm time.Time
	rang  []time.Time
	left  chan<- error
}

func (c *counter) Tend(now time.Time) time.Time {
	if !c.alarm.IsZero() && !now.Before(c.alarm) {
		c.rang, c.alarm = append(c.rang, now), time.Time{}
	}
	return c.alarm
}
func (c *counter) Idle() bool      { return !c.busy }
func (c *counter) Leave(why error) { c.left <- why }

var errMissing = errors.New("missing")

type house struct {
	*testing.T
	*Registry[*counter]
	left chan error
}

func inBubble(t *testing.T, test func(house)) {
	synctest.Test(t, func(t *testing.T) {
		left := make(chan error, 1000)
		registry := New(func(id string, _ *Actor[*counter]) (*counter, error) {
			switch id {
			case "missing":
				return nil, errMissing
			case "cursed":
				panic("cannot load")
			}
			return &counter{left: left}, nil
		}, time.Now, 2, slog.New(slog.DiscardHandler))
		defer registry.Close()
		test(house{t, registry, left})
	})
}

func (h house) with(id string, call func(*counter)) {
	if err := h.Do(h.Context(), id, func(c *counter) error { call(c); return nil }); err != nil {
		h.Error(err)
	}
}

func (h house) fails(err, want error) {
	h.Helper()
	if !errors.Is(err, want) {
		h.Errorf("got %v, want %v", err, want)
	}
}

func TestCallsRunOneAtATimeThroughEvictions(t *testing.T) {
	inBubble(t, func(h house) {
		total := 0
		var callers sync.WaitGroup
		for range 100 {
			callers.Go(func() { h.with("a", func(*counter) { total++ }) })
			callers.Go(func() { h.Evict("a") })
		}
		callers.Wait()
		if total != 100 {
			h.Errorf("%d calls ran", total)
		}
	})
}

func TestOnlyAnIdleResidentLeaves(t *testing.T) {
	inBubble(t, func(h house) {
		h.with("idle", func(*counter) {})
		h.with("busy", func(c *counter) { c.busy = true })
		h.fails(h.Wake(h.Context(), "third"), ErrFull)
		time.Sleep(idleLife + time.Second)
		h.fails(<-h.left, ErrIdle)
		if h.Has("idle") || !h.Has("busy") {
			h.Error("the wrong state left")
		}
		h.Close()
		h.fails(<-h.left, ErrShutdown)
		h.fails(h.Wake(h.Context(), "idle"), ErrShutdown)
	})
}

func TestAnAlarmRingsOnTimeWhicheverWayItIsMoved(t *testing.T) {
	inBubble(t, func(h house) {
		start := time.Now()
		for _, after := range []time.Duration{20, 5, 9} {
			h.with("a", func(c *counter) { c.alarm = start.Add(after * time.Second) })
		}
		time.Sleep(30 * time.Second)
		h.with("a", func(c *counter) {
			if len(c.rang) != 1 || c.rang[0].Sub(start) != 9*time.Second {
				h.Errorf("rang at %v", c.rang)
			}
		})
	})
}

func TestAPanicHarmsNoOtherResident(t *testing.T) {
	inBubble(t, func(h house) {
		h.with("a", func(c *counter) { c.calls++ })
		h.fails(h.Do(h.Context(), "b", func(*counter) error { panic("boom") }), ErrPanic)
		h.fails(<-h.left, ErrPanic)
		synctest.Wait()
		h.fails(h.Wake(h.Context(), "cursed"), ErrPanic)
		h.fails(h.Wake(h.Context(), "missing"), errMissing)
		h.with("b", func(*counter) {})
		h.with("a", func(c *counter) {
			if c.calls != 1 {
				h.Error("the other state lost its state")
			}
		})
	})
}
