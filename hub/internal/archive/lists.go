package archive

import (
	"context"

	"siam/hub/internal/guest"
	"siam/views"
)

// GamesOf lists a guest's running games and then their finished ones, from up to
// a limit of running rooms and of finished ones.
func (a *Archive) GamesOf(ctx context.Context, viewer guest.Person, offset, limit int) (cards []views.GameCard, more bool, err error) {
	var over []views.GameCard
	for _, finished := range []bool{false, true} {
		rooms, further, err := a.roomsOf(ctx, viewer, finished, offset, limit)
		if err != nil {
			return nil, false, err
		}
		more = more || further
		for _, r := range rooms {
			inRoom, err := a.cardsOf(ctx, r, viewer, limit)
			if err != nil {
				return nil, false, err
			}
			for _, card := range inRoom {
				if card.Over {
					over = append(over, card)
				} else {
					cards = append(cards, card)
				}
			}
		}
	}
	return append(cards, over...), more, nil
}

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
