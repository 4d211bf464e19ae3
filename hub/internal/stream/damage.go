package stream

import (
	"context"
	"errors"
	"fmt"
	"time"

	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
	"siam/hub/internal/stream/event"
)

// Damage is the error for a stream that is stored and cannot be read. It is a
// store.ErrDamaged, and a refusal that says so.
type Damage struct {
	kind, id       string
	refusal, cause error
}

// Damaged returns the Damage of a stream of this kind, whose cause is what is wrong with it.
func (k *Kind[V, C]) Damaged(id string, cause error) *Damage {
	if !errors.Is(cause, store.ErrDamaged) {
		cause = fmt.Errorf("%w: %w", store.ErrDamaged, cause)
	}
	return &Damage{k.Name, id, refusal.Unavailable.Saying("damage.stream", "kind", k.Name), cause}
}

func (d *Damage) Error() string { return fmt.Sprintf("the %s %s is %v", d.kind, d.id, d.cause) }

func (d *Damage) Unwrap() []error { return []error{d.refusal, d.cause} }

// A witness is a Reader that keeps a record of the damage that its readers meet.
type witness interface{ Damages() *store.Damages }

// follows applies a stored journal. An event that decodes may still make no
// sense where it stands, which shows as a panic.
func (k *Kind[V, C]) follows(r *revision[V], events [][]byte, watch Watcher[V, C]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("event %d does not fit those before it: %v", r.length+1, cause)
		}
	}()
	return k.Codec.Replay(events, func(e event.Event[C]) { k.follow(r, e, len(events)-r.length-1, watch) })
}

// Age returns the length of a stream, and when its last event happened.
func (k *Kind[V, C]) Age(ctx context.Context, journal Reader, id string) (length int, changed time.Time, err error) {
	r, err := k.replay(ctx, journal, id, nil)
	return r.length, r.changed, err
}
