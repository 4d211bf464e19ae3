package progress

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/store"
)

// Store is the progress in a journal. It holds nothing in memory, so every node has the same.
type Store struct{ items store.Items }

// In returns the progress that a journal holds.
func In(journal *store.Journal) Store { return Store{journal.Items("progress")} }

// maxSwaps is how often a write is tried while other tabs of its browser get there first.
const maxSwaps = 10

// stored is one browser's progress, with the text that it was read from.
type stored struct {
	Progress
	text string
}

// read returns a person's progress, and the part of it that is their browser's own.
func (s Store) read(ctx context.Context, who guest.Person) (whole Progress, own stored, err error) {
	items, err := s.items.Named(ctx, who.Strings())
	if err != nil {
		return whole, own, err
	}
	for _, item := range items {
		var one Progress
		if err := json.Unmarshal([]byte(item.Value), &one); err != nil {
			return whole, own, fmt.Errorf("the progress of %s is damaged: %w", item.Name, err)
		}
		if whole.merge(one); item.Name == string(who.Browser) {
			own = stored{one, item.Value}
		}
	}
	return whole, own, nil
}

// Of returns a person's progress.
func (s Store) Of(ctx context.Context, who guest.Person) (Progress, error) {
	whole, _, err := s.read(ctx, who)
	return whole, err
}

// Take stores checked notes under a person's browser, and returns the person's progress with them.
func (s Store) Take(ctx context.Context, who guest.Person, notes []Note, now time.Time) (Progress, error) {
	return s.update(ctx, who, func(whole, own *Progress) {
		for _, n := range notes {
			change := whole.change(n, now)
			whole.merge(change)
			own.merge(change)
		}
	})
}

// Beat stores that a browser has won a game against a level.
func (s Store) Beat(ctx context.Context, winner guest.ID, level int) error {
	_, err := s.update(ctx, guest.Alone(winner), func(_, own *Progress) { own.merge(Progress{Beaten: []int{level}}) })
	return err
}

func (s Store) update(ctx context.Context, who guest.Person, edit func(whole, own *Progress)) (Progress, error) {
	for swaps := 1; ; swaps++ {
		whole, own, err := s.read(ctx, who)
		if err != nil {
			return whole, err
		}
		edit(&whole, &own.Progress)
		text, err := json.Marshal(own.Progress)
		if err != nil || string(text) == own.text || string(text) == "{}" {
			return whole, err
		}
		err = s.items.Swap(ctx, store.Item{Name: string(who.Browser), Value: string(text)}, own.text)
		if !errors.Is(err, store.ErrConflict) || swaps == maxSwaps {
			return whole, err
		}
	}
}
