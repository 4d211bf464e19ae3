// Package clock is the one clock of rooms and parties. It tells the time, and
// notices outages: spans in which nobody could act, because the machine slept,
// the process was frozen or the system's clock was stepped.
package clock

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// tick is how often Run reads the clock, so that a quiet server's silence is no gap.
	tick = 250 * time.Millisecond
	// longestGap is the longest time between two readings that is no outage. A
	// busy machine can keep a process waiting for nearly as long.
	longestGap = 2 * time.Second
)

// An Outage is a span in which nobody could act, by the wall clock. If that
// clock was stepped back, it ended before it began.
type Outage struct{ Began, Ended time.Time }

// Length is how far the outage moves a deadline.
func (o Outage) Length() time.Duration { return o.Ended.Sub(o.Began) }

// Lost returns how much of the time after since lay in outages, which may overlap.
func Lost(outages []Outage, since time.Time) (lost time.Duration) {
	for _, o := range slices.SortedFunc(slices.Values(outages), func(a, b Outage) int { return a.Began.Compare(b.Began) }) {
		if o.Began.After(since) {
			since = o.Began
		}
		if o.Ended.After(since) {
			lost, since = lost+o.Ended.Sub(since), o.Ended
		}
	}
	return lost
}

// Clock is safe for concurrent use.
type Clock struct {
	system  func() time.Time
	noticed chan struct{}

	mu      sync.Mutex
	last    time.Time // the latest reading, with its monotonic part
	outages []Outage
}

// New returns a clock that reads the time from system, which is time.Now outside tests.
func New(system func() time.Time) *Clock {
	return &Clock{system: system, noticed: make(chan struct{}, 1), last: system()}
}

// Now returns the wall time. Every reading looks for a gap since the last one,
// because on waking a deadline's timer may fire before any watchdog does.
//
// Wall and monotonic time are both compared: the monotonic clock stands still
// in sleep on Linux and macOS, and runs on under Windows and under SIGSTOP.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.system()
	gap := Outage{c.last.Round(0), now.Round(0)}
	if max(gap.Length().Abs(), now.Sub(c.last)) > longestGap {
		c.outages = append(c.outages, gap)
		select {
		case c.noticed <- struct{}{}:
		default:
		}
	}
	c.last = now
	return gap.Ended
}

// Outages returns those that readings have noticed, oldest first. The list only
// grows, so a caller can keep its length as a bookmark. It must not be changed.
func (c *Clock) Outages() []Outage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.outages)
}

// Run keeps the clock ticking until ctx ends, and calls onOutage after each outage.
func (c *Clock) Run(ctx context.Context, onOutage func(Outage)) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for told := 0; ; {
		select {
		case <-ticker.C:
			c.Now()
		case <-c.noticed:
			for _, outage := range c.Outages()[told:] {
				onOutage(outage)
				told++
			}
		case <-ctx.Done():
			return
		}
	}
}
