package people

import (
	"context"
	"slices"
	"time"

	"siam/hub/internal/guest"
)

const (
	// SightingInterval is how often a node calls StoreSightings.
	SightingInterval = time.Minute
	// sightingStep is how many sightings one statement stores. Moves wait for it.
	sightingStep = 200
)

// See notes that a browser has made a request. Only joined browsers are noted.
func (d *Directory) See(id guest.ID) {
	if d.entry(id) != nil {
		d.seen.Store(id, true)
	}
}

// StoreSightings stores which browsers have made a request since its last call,
// or have a socket open.
func (d *Directory) StoreSightings(ctx context.Context) error {
	d.mu.RLock()
	for id := range d.followers {
		if d.linked[id] != nil {
			d.seen.Store(id, true)
		}
	}
	d.mu.RUnlock()
	var ids []string
	d.seen.Range(func(id, _ any) bool {
		d.seen.Delete(id)
		ids = append(ids, string(id.(guest.ID)))
		return true
	})
	// Nodes that lock rows in the same order cannot deadlock.
	slices.Sort(ids)
	for step := range slices.Chunk(slices.Compact(ids), sightingStep) {
		if err := d.config.Journal.SetSeen(ctx, step, d.config.Now()); err != nil {
			return err
		}
	}
	return nil
}
