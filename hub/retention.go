package hub

import (
	"context"
	"errors"
	"time"

	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

func (h *Hub) sweep(ctx context.Context) error {
	deleted, err := h.journal.Sweep(ctx, time.Now(), h.config.KeepFinished)
	count := len(deleted)
	if err == nil && h.config.KeepUnfinished > 0 {
		var left int
		left, err = h.sweepUnfinished(ctx, time.Now().Add(-h.config.KeepUnfinished))
		count += left
	}
	if count > 0 {
		h.config.Log.Info("deleted old rooms", "count", count)
	}
	return err
}

// sweepUnfinished deletes the rooms whose game is not over, has no clock running,
// and in which nothing has happened since a time. A move leaves a room's listing
// as it is, so the journal has to tell.
func (h *Hub) sweepUnfinished(ctx context.Context, since time.Time) (deleted int, err error) {
	ids, err := h.journal.Unfinished(ctx, table.Kind, since)
	if err != nil {
		return 0, err
	}
	for _, id := range ids {
		length, changed, err := room.Streams.Age(ctx, h.journal, id)
		if err == nil && changed.Before(since) {
			if err = h.journal.DeleteAt(ctx, id, length); err == nil {
				deleted++
			}
		}
		if err != nil && !errors.Is(err, room.ErrNoRoom) && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
			return deleted, err
		}
	}
	return deleted, nil
}
