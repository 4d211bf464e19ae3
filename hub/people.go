package hub

import (
	"context"
	"time"

	"siam/hub/internal/archive"
	"siam/hub/internal/people"
)

// openPeople reads who is one person, before any room or request asks.
func (h *Hub) openPeople(ctx context.Context) error {
	h.people = people.New(people.Config{Journal: h.journal, Now: time.Now, Shared: h.node != nil, Rivals: archive.New(h.journal).Rivals})
	return h.people.Refresh(ctx)
}

// followPeople starts the chores of the directory. A single server hears of each
// change as it makes it, and reads again only in case that failed.
func (h *Hub) followPeople(ctx context.Context) {
	interval := 2 * time.Second
	if h.node != nil {
		interval = people.RefreshInterval
	}
	h.every(ctx, interval, "follow joined browsers", h.people.Refresh)
	h.every(ctx, people.SightingInterval, "store when browsers were seen", h.people.StoreSightings)
}
