package archive

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

const (
	// longHistory is the number of events from which reading a room takes milliseconds.
	longHistory = 500
	keptEvents  = 120_000
	keptLife    = time.Minute
)

// longTables keeps the rooms with long histories that were read last. They are
// read one at a time, which leaves the database's other connections to everyone else.
type longTables struct {
	reading chan struct{}

	mu   sync.Mutex
	kept []*keptTable // the oldest first
}

type keptTable struct {
	table  *table.Table
	length int
}

// table returns the state that a room's journal leads to. The caller must not change it.
func (a *Archive) table(ctx context.Context, id string) (*table.Table, error) {
	length, err := a.journal.Length(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, room.ErrNoRoom
	case err != nil:
		return nil, err
	case length < longHistory:
		return room.Streams.Read(ctx, a.journal, id)
	}
	if t := a.long.find(id, length); t != nil {
		return t, nil
	}
	select {
	case a.long.reading <- struct{}{}:
		defer func() { <-a.long.reading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if t := a.long.find(id, length); t != nil {
		return t, nil
	}
	// A client that hangs up must not make the next one start again.
	t, err := room.Streams.Read(context.WithoutCancel(ctx), a.journal, id)
	if err == nil {
		a.long.keep(&keptTable{t, length})
	}
	return t, err
}

func (l *longTables) find(id string, length int) *table.Table {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, k := range l.kept {
		if k.table.ID == id && k.length >= length {
			return k.table
		}
	}
	return nil
}

func (l *longTables) keep(latest *keptTable) {
	l.mu.Lock()
	defer l.mu.Unlock()
	id, length := latest.table.ID, latest.length
	l.kept = append(slices.DeleteFunc(l.kept, func(k *keptTable) bool { return k.table.ID == id }), latest)
	events := 0
	for i, k := range slices.Backward(l.kept) {
		if events += k.length; events > keptEvents {
			l.kept = slices.Delete(l.kept, 0, i+1)
			break
		}
	}
	time.AfterFunc(keptLife, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.kept = slices.DeleteFunc(l.kept, func(k *keptTable) bool { return k.table.ID == id && k.length == length })
	})
}
