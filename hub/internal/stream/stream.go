package stream

import (
	"context"
	"errors"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/clock"
	"siam/hub/internal/index"
	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
	"siam/hub/internal/stream/event"
)

// RetryPause is how long a stream waits after a failed write before it tries again unasked.
const RetryPause = time.Second

var (
	// ErrReloading means that the journal has moved on without the stream, whose
	// actor is leaving memory so as to be loaded again.
	ErrReloading = refusal.Unavailable.New("unavailable")

	errNotSaved  = refusal.Unavailable.New("notSaved")
	errUncertain = refusal.Unavailable.New("uncertain")
)

// Owner is the actor that a stream belongs to.
type Owner interface {
	Context() context.Context
	Stop(why error)
}

// Stream is a live value with its journal. Its owner's goroutine makes every call.
type Stream[V Value[V, C], C any] struct {
	kind   *Kind[V, C]
	config *Config
	owner  Owner
	id     string

	revision[V]
	listing index.Listing // as the journal has it
	outages

	receipts receipts
	asking   event.Receipt // of the request that Once is carrying out
}

// Load reads a stream for its actor.
func (k *Kind[V, C]) Load(config *Config, owner Owner, id string, watch Watcher[V, C]) (*Stream[V, C], error) {
	done := receipts{}
	r, err := k.replay(owner.Context(), config.Journal, id, func(after V, e event.Event[C], more int) {
		done.add(e.Receipt)
		if watch != nil {
			watch(after, e, more)
		}
	})
	if err != nil {
		return nil, err
	}
	s := &Stream[V, C]{kind: k, config: config, owner: owner, id: id, revision: r, listing: r.value.Index(), receipts: done}
	return s, s.recallOutages()
}

// Value returns the present value, which no later commit changes.
func (s *Stream[V, C]) Value() V { return s.value }

// Commit stores events with their index rows in one transaction, and then makes
// what they lead to the value. With no events it only asks whether the journal
// still agrees with the stream. After an error the value is as it was.
func (s *Stream[V, C]) Commit(events []event.Event[C], watch Watcher[V, C]) error {
	var receipt event.Receipt
	if len(events) > 0 {
		receipt = s.asking
		events[0].Receipt = receipt
	}
	next, write, err := s.kind.prepare(s.id, s.revision, events, watch)
	if err != nil {
		return err
	}
	listing := next.value.Index()
	if !listing.Equal(s.listing) {
		write.Index = &listing
	}
	began := s.config.Clock.Now()
	switch err := s.config.Journal.Append(s.owner.Context(), write); {
	case errors.Is(err, store.ErrConflict):
		s.owner.Stop(actor.ErrEvicted)
		return ErrReloading
	case err != nil:
		return s.writeFailed(began, err)
	}
	s.revision, s.listing = next, listing
	s.receipts.add(receipt)
	return nil
}

func (s *Stream[V, C]) writeFailed(began time.Time, cause error) error {
	// The hub logs a missing file once for all streams.
	if s.retry.End().IsZero() && s.owner.Context().Err() == nil && !errors.Is(cause, store.ErrFileGone) {
		s.config.Log.Error("cannot write to the journal", s.kind.Name, s.id, "error", cause)
	}
	now := s.config.Clock.Now()
	s.meet(Outage{Outage: clock.Outage{Began: began, Ended: now}})
	s.retry, s.hung = clock.PauseFor(now, RetryPause), errors.Is(cause, store.ErrUncertain)
	if s.hung {
		return errUncertain
	}
	return errNotSaved
}
