package hub

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/hub/internal/store"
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
	h.watchForOutages(ctx)
	h.followPeople(ctx)
	if h.node == nil {
		h.every(ctx, time.Minute, "wake rooms and parties", h.wake)
	} else if err := h.node.Start(ctx, h.registries()); err != nil {
		return err
	}
	h.every(ctx, time.Minute, "summarise stored rooms and parties", h.summarise)
	h.every(ctx, time.Second, "check the database's files", h.fileWatcher())
	h.every(ctx, time.Minute, "read the keys of watch-only links", h.readWatchKeys)
	h.every(ctx, time.Second, "log damage", h.logDamage)
	h.every(ctx, time.Hour, "delete old rooms", h.sweep)
	h.every(ctx, time.Second, "follow deletions", func(ctx context.Context) error {
		ids, err := deletions.Next(ctx)
		for _, id := range ids {
			for _, registry := range h.registries() {
				registry.Evict(id)
			}
		}
		if len(ids) > 0 {
			h.parties.NoteDeletions()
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
			if err != nil && !failing && ctx.Err() == nil && !errors.Is(err, store.ErrFileGone) {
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

// fileWatcher returns the chore that logs when the database's files go and come
// back. Rooms and the other chores all meet that fault, and leave the line to it.
func (h *Hub) fileWatcher() func(context.Context) error {
	gone := false
	return func(context.Context) error {
		err, wasGone := h.journal.CheckFiles(), gone
		switch gone = errors.Is(err, store.ErrFileGone); {
		case gone && !wasGone:
			h.config.Log.Error("cannot write to the journal, so every move is refused", "error", err)
		case wasGone && err == nil:
			h.config.Log.Info("the database is back")
		}
		return err
	}
}

// wake loads the rooms with a short clock running or a bot to move, and the
// parties in mid-tournament: all of them at start-up, and later any that a fault
// has put out of memory. It also loads each room whose long clock is nearly out.
func (h *Hub) wake(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(wakers)
	for kind, registry := range h.registries() {
		ids, err := h.journal.Awake(ctx, kind)
		if err != nil {
			return errors.Join(err, group.Wait())
		}
		for _, id := range ids {
			if !registry.Has(id) {
				group.Go(func() error {
					if err := registry.Wake(ctx, id); !errors.Is(err, store.ErrDamaged) {
						return err
					}
					return nil
				})
			}
		}
	}
	return group.Wait()
}

// logDamage names each damaged room or party once, whoever came upon it.
func (h *Hub) logDamage(context.Context) error {
	for _, damage := range h.journal.Damages().News() {
		h.config.Log.Error("found damaged data: run siam check", "error", damage)
	}
	return nil
}
