package archive

import (
	"context"
	"errors"
	"slices"

	"siam/hub/internal/guest"
	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// rivalsRead bounds how many of the rooms or parties that two people share are read.
const rivalsRead = 200

// Rivals returns a refusal if two people are opponents in a running game, or
// entrants of one running tournament.
func (a *Archive) Rivals(ctx context.Context, one, other guest.Person) error {
	parties, err := a.journal.SharedStreams(ctx, lobby.Kind, false, one.Strings(), other.Strings(), rivalsRead)
	if err != nil {
		return err
	}
	for _, id := range parties {
		l, err := party.Streams.Read(ctx, a.journal, id)
		if errors.Is(err, party.ErrNoParty) || errors.Is(err, store.ErrDamaged) {
			continue
		} else if err != nil {
			return err
		}
		if entrants := l.Entrants(); slices.ContainsFunc(entrants, one.Has) && slices.ContainsFunc(entrants, other.Has) {
			return refusal.NotAllowed.Saying("person.errEntrants")
		}
	}
	rooms, err := a.journal.SharedStreams(ctx, table.Kind, false, one.Strings(), other.Strings(), rivalsRead)
	if err != nil {
		return err
	}
	// The index counts a room as finished until its rematch has a move.
	finished, err := a.journal.SharedStreams(ctx, table.Kind, true, one.Strings(), other.Strings(), finishedStep)
	if err != nil {
		return err
	}
	for _, id := range append(rooms, finished...) {
		r, err := a.room(ctx, id)
		if err != nil && !isUnreadable(err) {
			return err
		}
		if r.Playing() && r.SeatsPerson(one) && r.SeatsPerson(other) {
			return refusal.NotAllowed.Saying("person.errOpponents")
		}
	}
	return nil
}
