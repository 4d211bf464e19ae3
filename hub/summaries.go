package hub

import (
	"context"
	"errors"
	"time"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
)

// summarise makes the summaries of the streams that were stored without one, by
// schema 1 or by `siam migrate`. Each is one transaction, so the work can stop
// anywhere, and lists meanwhile make those that they need.
func (h *Hub) summarise(ctx context.Context) (firstErr error) {
	const step = 100
	for passed := 0; ; {
		streams, err := h.journal.Unsummarised(ctx, passed, step)
		if err != nil || len(streams) == 0 {
			return errors.Join(firstErr, err)
		}
		for _, s := range streams {
			summarise, began := room.Streams.Summarise, time.Now()
			if s.Kind == lobby.Kind {
				summarise = party.Streams.Summarise
			}
			_, err := summarise(ctx, h.journal, s.Name)
			// Games in play are written as the server starts, which is when this first runs.
			for retries := 0; errors.Is(err, store.ErrConflict) && retries < 3; retries++ {
				_, err = summarise(ctx, h.journal, s.Name)
			}
			// One that is damaged, or keeps being written, waits for the next round.
			if err != nil {
				passed++
				if firstErr == nil && !errors.Is(err, store.ErrConflict) && !errors.Is(err, store.ErrDamaged) {
					firstErr = err
				}
			}
			// Games in play keep half of the journal's time.
			select {
			case <-time.After(time.Since(began)):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}
