package archive

import (
	"context"
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/views"
)

// lastCard returns a room's last game, or its table since, if the viewer has a part in it.
func lastCard(r storedRoom, viewer guest.Person) (views.GameCard, bool) {
	if r.Result != nil && (r.SeatsPerson(viewer) || r.Imported) {
		return resultCard(r.id, r.Card, viewer), true
	}
	now := r.Room()
	return roomCard(r.id, now, viewer), now.SeatsPerson(viewer) || r.Imported
}

// earlierCards lists up to a limit of a guest's games before a room's last, newest first.
func (a *Archive) earlierCards(ctx context.Context, r storedRoom, viewer guest.Person, limit int) (cards []views.GameCard, err error) {
	earlier, err := a.earlierGames(ctx, r, viewer, limit)
	for _, g := range earlier {
		card := resultCard(r.id, g, viewer)
		card.Earlier = g.Number
		cards = append(cards, card)
	}
	return cards, err
}

// roomCard shows a game with those who sit at it.
func roomCard(id string, c table.Card, viewer guest.Person) views.GameCard {
	card := views.GameCard{ID: id, Board: BoardOf(c, ""), Seats: SeatsOf(c), Clock: ClocksOf(c)[0], Imported: c.Imported}
	card.Changed, card.Paused = time.UnixMilli(c.ChangedMs), c.Paused
	for _, side := range table.Sides {
		if slices.ContainsFunc(viewer.IDs(), func(id guest.ID) bool { return c.Holds(id, side) }) {
			card.You += side.String()
		}
	}
	return card
}

// resultCard shows a finished game.
func resultCard(id string, c table.Card, viewer guest.Person) views.GameCard {
	card := roomCard(id, c, viewer)
	card.Over, card.CalledOff, card.Repeated = true, c.Result.CalledOff(), c.Result.Reason == table.ByRepetition
	card.ByHost = c.Result.ByHost
	if c.Result.Winner != nil {
		card.Winner = c.Result.Winner.String()
	}
	return card
}

// BoardOf is a game's board for a view, under an element's id.
func BoardOf(c table.Card, id string) views.Board {
	board := views.Board{ID: id, Position: c.Position, Rules: c.Rules}
	if c.Last != (game.Move{}) {
		board.Last = c.Last.String()
	}
	return board
}

// SeatsOf is who sits at a game, for a view. A party's computer keeps the name
// that the party gave it.
func SeatsOf(c table.Card) (seats [2]views.Seat) {
	for side, player := range c.Seats {
		if player == nil {
			continue
		}
		seats[side].Name = player.Name
		if c.Party == "" {
			seats[side].Bot = player.Bot
		}
	}
	return seats
}

// ClocksOf is each side's time allowance, for a view.
func ClocksOf(c table.Card) (clocks [2]views.ClockChoice) {
	if c.Control == nil {
		return clocks
	}
	for side, control := range c.Control {
		clocks[side] = views.ClockChoice{
			Initial:   time.Duration(control.InitialMs) * time.Millisecond,
			Increment: time.Duration(control.IncrementMs) * time.Millisecond,
			Days:      control.Days,
		}
	}
	return clocks
}
