package room

import (
	"siam/hub/internal/guest"
	"siam/hub/internal/wire"
)

// waiting lists those in the queue who have the room open.
func (r *room) waiting() (here []guest.ID) {
	for _, challenger := range r.table.Queue {
		if len(r.audience.byGuest[challenger.Guest]) > 0 {
			here = append(here, challenger.Guest)
		}
	}
	return here
}

// queueFor describes the queue. A name that was given during play is kept from the players, as chat is,
// and that of someone who is muted from everyone.
func (r *room) queueFor(player bool) (queue []wire.Challenger) {
	t := r.table
	for _, challenger := range t.Queue {
		shown := wire.Challenger{ID: challenger.Guest.Alias(t.ID), Here: len(r.audience.byGuest[challenger.Guest]) > 0}
		if (!player || !t.Hushes(challenger.V)) && !t.IsMuted(challenger.Guest) {
			shown.Name = challenger.Name
		}
		queue = append(queue, shown)
	}
	return queue
}
