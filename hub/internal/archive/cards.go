package archive

import (
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/views"
)

// cardsOf lists up to a limit of a guest's games in a room, newest first. Each
// replay links to all the others.
func cardsOf(t *table.Table, viewer guest.ID, limit int) (cards []views.GameCard) {
	played := func(g table.Game) bool { return g.Players[0].Guest == viewer || g.Players[1].Guest == viewer }
	switch {
	case t.Game.Result != nil && (played(t.Game) || t.Setup.Imported):
		cards = append(cards, resultCard(t, t.Game, viewer))
	case t.Seated(viewer) || t.Setup.Imported:
		cards = append(cards, roomCard(t, viewer))
	}
	for _, g := range slices.Backward(t.Past) {
		if played(g) && len(cards) < limit {
			card := resultCard(t, g, viewer)
			card.Earlier = g.Number
			cards = append(cards, card)
		}
	}
	return cards
}

// roomCard shows a room as it stands.
func roomCard(t *table.Table, viewer guest.ID) views.GameCard {
	return views.GameCard{
		ID: t.ID, Board: BoardOf(t, ""), Seats: SeatsOf(t), Clock: ClocksOf(t)[0],
		You: t.Viewer(viewer).You, Imported: t.Setup.Imported,
	}
}

// resultCard shows a finished game with those who played it, whoever sits there now.
func resultCard(t *table.Table, g table.Game, viewer guest.ID) views.GameCard {
	then := *t
	then.Game, then.Seats = g, [2]*table.Player{&g.Players[0], &g.Players[1]}
	card := roomCard(&then, viewer)
	card.Over = true
	if g.Result.Winner != nil {
		card.Winner = g.Result.Winner.String()
	}
	return card
}

// BoardOf is a room's board for a view, under an element's id.
func BoardOf(t *table.Table, id string) views.Board {
	board := views.Board{ID: id, Position: t.Game.Position(), Rules: t.Setup.Rules}
	if steps := t.Game.Steps; len(steps) > 0 {
		board.Last = steps[len(steps)-1].Move.String()
	}
	return board
}

// SeatsOf is who sits in a room, for a view.
func SeatsOf(t *table.Table) (seats [2]views.Seat) {
	for side, player := range t.Seats {
		if player != nil {
			seats[side] = seatOf(t, *player)
		}
	}
	return seats
}

// seatOf leaves a party's computer the name that the party gave it.
func seatOf(t *table.Table, player table.Player) views.Seat {
	if t.Setup.Party != "" {
		return views.Seat{Name: player.Name}
	}
	return views.Seat{Name: player.Name, Bot: player.Bot}
}

// ClocksOf is each side's time allowance, for a view.
func ClocksOf(t *table.Table) (clocks [2]views.ClockChoice) {
	if t.Game.Control == nil {
		return clocks
	}
	for side, control := range t.Game.Control {
		clocks[side] = views.ClockChoice{
			Initial:   time.Duration(control.InitialMs) * time.Millisecond,
			Increment: time.Duration(control.IncrementMs) * time.Millisecond,
		}
	}
	return clocks
}
