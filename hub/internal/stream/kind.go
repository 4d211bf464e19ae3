// Package stream keeps a journalled value: the state of a room or a party,
// which is what its stored events lead to. It loads the value, commits events
// together with their index rows, and keeps track of outages.
//
// It owns no goroutine. Each Stream belongs to the actor of its room or party.
package stream

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/index"
	"siam/hub/internal/store"
	"siam/hub/internal/stream/event"
)

const loadTimeout = 10 * time.Second

// ErrExists means that a stream with the id has been created before.
var ErrExists = errors.New("the stream exists already")

// Reader reads journals.
type Reader interface {
	Load(ctx context.Context, stream string) (kind string, events [][]byte, err error)
}

// Journal is where live streams are kept: the store, or a cluster's node in front of it.
type Journal interface {
	Reader
	Append(ctx context.Context, w store.Write) error
	Outages(ctx context.Context, since, now time.Time) ([]clock.Outage, error)
}

// Config is what live streams depend on.
type Config struct {
	Journal Journal
	Clock   *clock.Clock
	Log     *slog.Logger
}

// Value is a pointer to plain data that changes of type C lead to.
type Value[V, C any] interface {
	// Apply follows one event, and decides nothing.
	Apply(event.Event[C])
	// Clone returns a copy whose Apply leaves the original as it is.
	Clone() V
	// Index returns the stream's listing.
	Index() index.Listing
	// Summary returns what lists show, and the parts that have changed since before.
	Summary(before V) index.Summary
	// WaitingSince returns the start of the longest wait that an outage would
	// lengthen, or zero if nothing is waited for.
	WaitingSince() time.Time
}

// Kind is one kind of stream.
type Kind[V Value[V, C], C any] struct {
	Name  string
	Codec *event.Codec[C]
	// New returns the value before its first event.
	New func(id string) V
	// Missing is the error for an id that names no stream of this kind.
	Missing error
	// Relist says that a stream which was stored without a summary lacks part of
	// its listing too, which Summarise then writes.
	Relist bool
}

// Watcher is told of an event that has just been applied to a value, and of
// how many more follow it. It may be nil.
type Watcher[V, C any] func(after V, e event.Event[C], more int)

// Read returns the value that a journal leads to, without waking its actor.
func (k *Kind[V, C]) Read(ctx context.Context, journal Reader, id string) (V, error) {
	r, err := k.replay(ctx, journal, id, nil)
	return r.value, err
}

// revision is a value with its place in the journal.
type revision[V any] struct {
	value   V
	length  int       // of the journal
	changed time.Time // when its last event happened
}

func (k *Kind[V, C]) replay(ctx context.Context, journal Reader, id string, watch Watcher[V, C]) (r revision[V], err error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	kind, events, err := journal.Load(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound), kind != "" && kind != k.Name:
		return r, k.Missing
	case err == nil:
		r.value = k.New(id)
		err = k.follows(&r, events, watch)
	case !errors.Is(err, store.ErrDamaged):
		return r, err
	}
	if err != nil {
		r, err = revision[V]{}, k.Damaged(id, err)
	}
	if w, ok := journal.(witness); ok && err != nil {
		w.Damages().Note(id, err)
	} else if ok {
		w.Damages().Forget(id)
	}
	return r, err
}

func (k *Kind[V, C]) follow(r *revision[V], e event.Event[C], more int, watch Watcher[V, C]) {
	r.value.Apply(e)
	r.length, r.changed = r.length+1, e.At
	if watch != nil {
		watch(r.value, e, more)
	}
}

// prepare builds the revision that events lead to beside the present one, and
// the write that stores it. Whatever is wrong with an event shows here, before
// anything is written.
func (k *Kind[V, C]) prepare(id string, present revision[V], events []event.Event[C], watch Watcher[V, C]) (next revision[V], w store.Write, err error) {
	next = present
	next.value = present.value.Clone()
	w = store.Write{Stream: id, Expect: present.length, Events: make([][]byte, len(events))}
	for i, e := range events {
		if w.Events[i], err = k.Codec.Encode(e); err != nil {
			return next, w, err
		}
		k.follow(&next, e, len(events)-i-1, watch)
	}
	w.Summary, err = encodeSummary(next.value.Summary(present.value))
	return next, w, err
}

func encodeSummary(summary index.Summary) (*store.Summary, error) {
	head, err := event.Marshal(summary.Head)
	encoded := &store.Summary{Head: head, Wake: summary.Wake}
	for _, part := range summary.Parts {
		head, headErr := event.Marshal(part.Head)
		detail, detailErr := event.Marshal(part.Detail)
		err = errors.Join(err, headErr, detailErr)
		encoded.Parts = append(encoded.Parts, store.Part{Number: part.Number, Members: part.Members, Head: head, Detail: detail})
	}
	return encoded, err
}

// Create stores a new stream under a new id.
func (k *Kind[V, C]) Create(ctx context.Context, journal Journal, events []event.Event[C]) (V, error) {
	for {
		value, err := k.CreateAs(ctx, journal, guest.NewPlace(), events)
		if !errors.Is(err, ErrExists) {
			return value, err
		}
		if ctx.Err() != nil {
			return value, ctx.Err()
		}
	}
}

// CreateAs stores a new stream under a given id, or returns ErrExists.
func (k *Kind[V, C]) CreateAs(ctx context.Context, journal Journal, id string, events []event.Event[C]) (V, error) {
	value, w, err := k.Creation(id, events)
	if err != nil {
		return value, err
	}
	if err = journal.Append(ctx, w); errors.Is(err, store.ErrConflict) {
		err = ErrExists
	}
	return value, err
}

// Creation returns the write that creates a stream, and the value that it leads to.
func (k *Kind[V, C]) Creation(id string, events []event.Event[C]) (V, store.Write, error) {
	first, w, err := k.prepare(id, revision[V]{value: k.New(id)}, events, nil)
	if err == nil {
		w.Index = new(first.value.Index())
		w.Index.Kind = k.Name
	}
	return first.value, w, err
}

// Summarise makes and stores the summary of a stream that has none, or a damaged one.
func (k *Kind[V, C]) Summarise(ctx context.Context, journal *store.Journal, id string) (*store.Summary, error) {
	r, err := k.replay(ctx, journal, id, nil)
	if err != nil {
		return nil, err
	}
	summary, err := encodeSummary(r.value.Summary(k.New(id)))
	if err != nil {
		return nil, err
	}
	if k.Relist {
		summary.Listing = new(r.value.Index())
	}
	return summary, journal.Summarise(id, r.length, summary)
}
