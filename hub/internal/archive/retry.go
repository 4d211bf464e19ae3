package archive

import (
	"strconv"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/views/text"
)

// BeganMs is when the game began, in milliseconds since 1970.
func (g Game) BeganMs() int64 { return g.game.Began.UnixMilli() }

// Pupil is the side whose mistakes a viewer tries again: the one that they alone played, or else the loser's.
func (g Game) Pupil(viewer guest.Person) game.Side {
	elephants, rhinos := viewer.Has(g.game.Players[game.Elephants].Guest), viewer.Has(g.game.Players[game.Rhinos].Guest)
	switch result := g.game.Result; {
	case elephants == rhinos && result != nil && result.Winner != nil:
		return result.Winner.Other()
	case rhinos && !elephants:
		return game.Rhinos
	}
	return game.Elephants
}

// Played is the game without its names, as the review of its replay asks about it, so that both get the same answer.
func (g Game) Played() game.Record {
	whole := g.Record(text.Languages()[0])
	return game.Record{
		Rules: whole.Rules, Start: whole.Start, Moves: whole.Moves, Result: whole.Result,
		Tags: map[string]string{game.FairStartTag: strconv.Itoa(whole.Book())},
	}
}
