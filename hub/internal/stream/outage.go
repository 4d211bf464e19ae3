package stream

import (
	"slices"
	"time"

	"siam/hub/internal/clock"
)

// Grace is the longest that a deadline waits, after an outage, for a player to come back.
const Grace = time.Minute

// Outage is a span in which nobody could act on a stream: the server slept,
// froze or restarted, or the journal refused writes.
type Outage struct {
	clock.Outage
	// Disconnected says that people's connections may have died during it.
	Disconnected bool
}

// outages is what a stream knows of them.
type outages struct {
	past    []clock.Outage // since the value's WaitingSince at loading
	pending *Outage        // not yet made up for
	seen    int            // how many of the clock's outages are counted here
	retry   clock.Pause    // before the journal is tried again; zero unless the last write failed
	// hung is set when the journal does not answer. Requests are then refused
	// without trying it, or each would hold the actor up for the whole wait.
	hung bool
}

// meet adds an outage to the one that is pending.
func (o *outages) meet(next Outage) {
	if o.pending != nil {
		next.Began, next.Disconnected = o.pending.Began, next.Disconnected || o.pending.Disconnected
	}
	o.pending = &next
}

// recallOutages finds what the stream missed while it was out of memory.
func (s *Stream[V, C]) recallOutages() (err error) {
	now, noticed := s.config.Clock.Now(), s.config.Clock.Outages()
	s.seen = len(noticed)
	since := s.value.WaitingSince()
	if since.IsZero() {
		return nil
	}
	since = earlier(since, now.Add(-Grace))
	if s.past, err = s.config.Journal.Outages(s.owner.Context(), since, now); err != nil {
		return err
	}
	// The latest that the clock has noticed may not be stored yet.
	s.past = slices.DeleteFunc(append(s.past, noticed...), func(o clock.Outage) bool { return !o.Ended.After(since) })
	ended := s.changed
	for i := range s.past {
		o := &s.past[i]
		// A clock that ran ahead and was put right leaves an outage that ends in the future.
		if o.Ended = earlier(o.Ended, now); o.Ended.After(ended) {
			ended = o.Ended
		}
	}
	outage := Outage{clock.Outage{Began: ended.Add(-clock.Lost(s.past, s.changed)), Ended: ended}, ended.After(s.changed)}
	if !outage.Disconnected {
		outage.Began = now
	}
	// Only a fault puts an awake stream out of memory, and that lasted until now.
	if s.listing.Awake {
		outage.Ended = now
	}
	if outage.Disconnected || s.listing.Awake {
		s.meet(outage)
	}
	return nil
}

// Recover calls makeUp if there has been an outage since it last succeeded.
// The owner calls it before each decision, with the time at which it decides,
// and has makeUp commit whatever keeps its deadlines from counting the outage.
func (s *Stream[V, C]) Recover(now time.Time, makeUp func(Outage) error) error {
	for _, noticed := range s.config.Clock.Outages()[s.seen:] {
		s.meet(Outage{noticed, true})
		s.seen++
		s.hung = false
	}
	switch {
	case s.pending == nil:
		return nil
	case s.hung && s.retry.Lasts(now):
		return errNotSaved
	case !s.retry.End().IsZero():
		s.pending.Ended = now
	}
	outage, length := *s.pending, s.length
	if err := makeUp(outage); err != nil {
		return err
	}
	if s.length == length && !s.retry.End().IsZero() {
		if err := s.Commit(nil, nil); err != nil {
			return err
		}
	}
	s.past = append(s.past, outage.Outage)
	s.pending, s.retry, s.hung = nil, clock.Pause{}, false
	return nil
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

// Retry returns the pause before Recover is called again after a failed write, or zero.
func (s *Stream[V, C]) Retry() clock.Pause { return s.retry }

// Outages returns those that have been made up for, back to the value's
// WaitingSince or the Grace before loading. The list must not be changed.
func (s *Stream[V, C]) Outages() []clock.Outage { return s.past }
