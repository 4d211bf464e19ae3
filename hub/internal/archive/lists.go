package archive

import (
	"context"

	"siam/hub/internal/guest"
	"siam/views"
)

// ListedGames puts rooms with a free seat first, and leaves out the guest's own.
// The limit is for each kind: with a free seat, and in play.
func (a *Archive) ListedGames(ctx context.Context, viewer guest.Person, limit int) ([]views.GameCard, error) {
	rooms, err := a.listedRooms(ctx)
	var free, playing []views.GameCard
	for _, r := range rooms {
		switch t := r.Room(); {
		case t.SeatsPerson(viewer):
		case t.Playing() && len(playing) < limit:
			playing = append(playing, roomCard(r.id, t, guest.Person{}))
		case !t.Playing() && len(free) < limit:
			free = append(free, roomCard(r.id, t, guest.Person{}))
		}
	}
	return append(free, playing...), err
}
