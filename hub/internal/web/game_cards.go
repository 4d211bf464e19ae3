package web

import (
	"slices"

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
		ID: t.ID, Board: boardOf(t, ""), Seats: seatsOf(t), Clock: clocksOf(t)[0],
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
