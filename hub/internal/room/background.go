package room

import (
	"slices"
	"time"

	"siam/hub/internal/guest"
)

// A background listener belongs to a page that shows something else, and calls
// its guest back. It keeps a player here, and makes nobody a spectator.

// isElsewhere reports whether a guest is connected, and only in the background.
func (a *audience) isElsewhere(who guest.ID) bool {
	listeners := a.byGuest[who]
	return len(listeners) > 0 && !slices.ContainsFunc(listeners, func(l *Listener) bool { return !l.Background })
}

// countElsewhere takes a guest out of the count before their listeners change, and adds them after.
func (a *audience) countElsewhere(who guest.ID, by int) {
	if a.isElsewhere(who) {
		a.elsewhere += by
	}
}

// isHere reports whether a player's connections keep their seat.
func (r *room) isHere(who guest.ID, now time.Time) bool {
	if until := r.table.SeatsKeptUntil(); !until.IsZero() && !now.Before(until) && r.audience.isElsewhere(who) {
		return false
	}
	return len(r.audience.byGuest[who]) > 0
}

// followSeatsKept takes attendance again when a finished game's seats stop being
// kept for players on other pages, or are kept again. It returns when they will stop.
func (r *room) followSeatsKept(now time.Time) time.Time {
	if r.audience.elsewhere == 0 {
		return time.Time{}
	}
	for side, player := range r.table.Seats {
		if player != nil && player.Guest != "" && r.isHere(player.Guest, now) != r.presence.left[side].IsZero() {
			r.takeAttendance(now)
		}
	}
	if until := r.table.SeatsKeptUntil(); now.Before(until) {
		return until
	}
	return time.Time{}
}
