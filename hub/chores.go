package hub

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/hub/internal/table"
)

// wakers is how many rooms load at once, enough for their writes to share commits.
const wakers = 32

// startChores starts the work that no request asks for. Shutdown ends it.
func (h *Hub) startChores() error {
	var ctx context.Context
	ctx, h.stopChores = context.WithCancel(context.Background())
	deletions, err := h.journal.Deletions(ctx)
	if err != nil {
		return err
	}
	if h.node == nil {
		h.every(ctx, time.Minute, "wake rooms", h.wakeRooms)
	} else if err := h.node.Start(ctx, h.registries()); err != nil {
		return err
	}
	h.every(ctx, time.Hour, "delete old rooms", h.sweep)
	h.every(ctx, time.Second, "follow deletions", func(ctx context.Context) error {
		ids, err := deletions.Next(ctx)
		for _, id := range ids {
			for _, registry := range h.registries() {
				registry.Evict(id)
			}
		}
		return err
	})
	return nil
}

// every runs a chore now and then at intervals. Of a run of failures it logs
// the first.
func (h *Hub) every(ctx context.Context, interval time.Duration, name string, chore func(context.Context) error) {
	h.chores.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for failing := false; ctx.Err() == nil; {
			err := chore(ctx)
			if err != nil && !failing && ctx.Err() == nil {
				h.config.Log.Error("cannot "+name, "error", err)
			}
			failing = err != nil
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	})
}

// wakeRooms loads the rooms with a clock running or a bot to move: all of them
// at start-up, and later any that a fault has put out of memory.
func (h *Hub) wakeRooms(ctx context.Context) error {
	ids, err := h.journal.Awake(ctx, table.Kind)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(wakers)
	for _, id := range ids {
		if !h.rooms.Has(id) {
			group.Go(func() error { return h.rooms.Wake(ctx, id) })
		}
	}
	return group.Wait()
}

func (h *Hub) sweep(ctx context.Context) error {
	deleted, err := h.journal.Sweep(ctx, time.Now(), h.config.KeepFinished)
	if len(deleted) > 0 {
		h.config.Log.Info("deleted old rooms", "count", len(deleted))
	}
	return err
}
