package hub

import (
	"context"
	"errors"

	"siam/hub/internal/clock"
	"siam/hub/internal/store"
)

// watchForOutages runs the clock, and keeps the store's record of when nobody
// could act. Rooms and parties that are out of memory read it when they load.
func (h *Hub) watchForOutages(ctx context.Context) {
	first := h.journal.SignOn
	if h.node != nil {
		first = h.journal.SignOfLife // other nodes may have been serving
	}
	if err := first(ctx, h.clock.Now()); err != nil {
		// A full disk must not keep the games from being read. The sign falls overdue instead.
		h.config.Log.Error("cannot store a sign of life", "error", err)
	}
	h.every(ctx, store.SignInterval, "store a sign of life", func(ctx context.Context) error {
		return h.journal.SignOfLife(ctx, h.clock.Now())
	})
	h.chores.Go(func() {
		h.clock.Run(ctx, func(outage clock.Outage) {
			h.config.Log.Warn("the server slept, froze or had its clock set: nobody is charged for the time", "length", outage.Length())
			h.rooms.PokeAll()
			h.parties.PokeAll()
			// The clock must tick meanwhile, or a slow write would look like another outage.
			h.chores.Go(func() {
				if err := h.journal.RecordOutage(ctx, outage); err != nil && ctx.Err() == nil {
					h.config.Log.Error("cannot store an outage", "error", err)
				}
			})
		})
	})
}

// signOff marks the start of the outage until a single server's next start.
func (h *Hub) signOff() {
	if h.node != nil {
		return
	}
	if err := h.journal.SignOff(context.Background(), h.clock.Now()); err != nil && !errors.Is(err, store.ErrFileGone) {
		h.config.Log.Warn("cannot store the time of stopping", "error", err)
	}
}
