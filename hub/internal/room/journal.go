package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// Journal is where rooms keep their events.
type Journal interface {
	Append(ctx context.Context, w store.Write) error
	Load(ctx context.Context, stream string) (kind string, events [][]byte, err error)
}

const (
	loadTimeout = 10 * time.Second
	retryPause  = time.Second
)

var (
	// ErrNoRoom is the refusal for a room that does not exist.
	ErrNoRoom = refusal.NotFound.New("noRoom")

	errNotSaved  = refusal.Unavailable.New("notSaved")
	errUncertain = refusal.Unavailable.New("uncertain")
	// errReloading means that the journal has moved on without the room, which
	// is leaving memory so as to be loaded again.
	errReloading = refusal.Unavailable.New("unavailable")
)

// outage is the time from a failed write to the next good one. No flag falls
// during it, and at its end the running clock goes back to the start of its turn.
type outage struct {
	on    bool
	retry time.Time
	// slow is set when the journal hangs. Requests are then refused without
	// trying it, or each would hold the room up for the whole wait.
	slow bool
}

func (r *room) beginOutage(cause error) error {
	if r.outage.retry.IsZero() && r.home.Context().Err() == nil {
		r.config.Log.Error("cannot write to the journal", "room", r.table.ID, "error", cause)
	}
	slow := errors.Is(cause, store.ErrUncertain)
	r.outage = outage{on: true, retry: time.Now().Add(retryPause), slow: slow}
	if slow {
		return errUncertain
	}
	return errNotSaved
}

func read(ctx context.Context, journal Journal, id string) ([][]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	kind, events, err := journal.Load(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && kind != table.Kind {
		return nil, ErrNoRoom
	}
	return events, err
}

// Read returns a room as the journal has it, without waking it.
func Read(ctx context.Context, journal Journal, id string) (table.Table, error) {
	events, err := read(ctx, journal, id)
	if err != nil {
		return table.Table{}, err
	}
	return table.Replay(id, events)
}

func encode(events []table.Event) ([][]byte, error) {
	stored := make([][]byte, len(events))
	for i, event := range events {
		var err error
		if stored[i], err = event.Encode(); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

func sameIndex(a, b store.Index) bool {
	return a.Awake == b.Awake && a.Listed == b.Listed && a.Expires.Equal(b.Expires) &&
		a.Finished.Equal(b.Finished) && slices.Equal(a.Members, b.Members)
}
