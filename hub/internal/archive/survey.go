package archive

import (
	"context"
	"errors"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/views"
)

const (
	surveyRead  = 500
	surveyShown = 50
	// lately is how recent the last move of a game is, for its players to be playing now.
	lately = 15 * time.Minute
)

// Survey fills in the rooms and parties of the operator's page. It is given the
// ids of the reported rooms, and one that the operator asked for, if any.
func (a *Archive) Survey(ctx context.Context, page *views.Operator, reported []string, asked string) error {
	rows, err := a.journal.Latest(ctx, table.Kind, false, surveyRead)
	if err != nil {
		return err
	}
	running, err := a.readRows(ctx, rows)
	if err != nil {
		return err
	}
	running = slices.DeleteFunc(running, func(r storedRoom) bool {
		return !r.Playing() || time.Since(time.UnixMilli(r.ChangedMs)) > lately
	})
	slices.SortFunc(running, func(a, b storedRoom) int { return int(b.ChangedMs - a.ChangedMs) })
	listed, listedErr := a.readListed(ctx)
	flagged, flaggedErr := a.roomsNamed(ctx, reported[:min(len(reported), surveyShown)])
	found, foundErr := a.roomsNamed(ctx, []string{asked})

	page.Games, page.Playing = len(running), surveyed(running[:min(len(running), surveyShown)])
	page.Listed, page.Reported, page.Found = surveyed(listed), surveyed(flagged), surveyed(found)
	return errors.Join(listedErr, flaggedErr, foundErr, a.surveyParties(ctx, page, asked))
}

// roomsNamed passes over the ids that name no room.
func (a *Archive) roomsNamed(ctx context.Context, ids []string) (rooms []storedRoom, err error) {
	for _, id := range ids {
		r, err := a.room(ctx, id)
		if err == nil {
			rooms = append(rooms, r)
		} else if !isUnreadable(err) {
			return nil, err
		}
	}
	return rooms, nil
}

func surveyed(rooms []storedRoom) (all []views.OperatorRoom) {
	for _, r := range rooms {
		now := r.Room()
		shown := views.OperatorRoom{GameCard: roomCard(r.id, now, guest.Person{})}
		shown.Over = now.Result != nil
		for side, player := range now.Seats {
			if player != nil {
				shown.Guests[side] = string(player.Guest)
			}
		}
		all = append(all, shown)
	}
	return all
}

func (a *Archive) surveyParties(ctx context.Context, page *views.Operator, asked string) error {
	rows, err := a.journal.Latest(ctx, lobby.Kind, true, surveyShown)
	if err != nil {
		return err
	}
	page.Parties = partiesOf(rows)
	page.Parties = slices.DeleteFunc(page.Parties, func(p views.OperatorParty) bool { return p.Closed })
	row, err := a.journal.Row(ctx, asked, lobby.Kind)
	if err == nil {
		page.FoundParties = partiesOf([]store.Row{row})
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}

func partiesOf(rows []store.Row) (parties []views.OperatorParty) {
	for _, row := range rows {
		card, _ := decode[lobby.Card](row.Head) // one with no summary yet can still be closed
		parties = append(parties, views.OperatorParty{ID: row.Name, Title: card.Title, Members: card.Members, Closed: card.Closed})
	}
	return parties
}

// ListedGame returns a room's card if the home page may show the room, or else room.ErrNoRoom.
func (a *Archive) ListedGame(ctx context.Context, id string) (views.GameCard, error) {
	rooms, err := a.listedRooms(ctx)
	if i := slices.IndexFunc(rooms, func(r storedRoom) bool { return r.id == id }); i >= 0 {
		return roomCard(id, rooms[i].Room(), guest.Person{}), nil
	}
	if err != nil {
		return views.GameCard{}, err
	}
	return views.GameCard{}, room.ErrNoRoom
}
