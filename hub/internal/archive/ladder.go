package archive

import (
	"context"
	"slices"

	"siam/game"
	"siam/hub/internal/guest"
)

// ladderGames bounds how many of a person's latest games are read for their path.
const ladderGames = 200

// Results is what a person's latest finished games say of their way up.
type Results struct {
	// Beaten has a level for each that they beat from the usual start, with the browser that played.
	Beaten map[int]guest.ID
	// Lost is the latest game that they lost, if it has a move of each side.
	Lost *LostGame
}

// LostGame names a game, and says when it began in milliseconds since 1970.
type LostGame struct {
	Room    string
	Number  int
	BeganMs int64
}

// ResultsOf reads a person's latest games. It passes over wins against the levels that are known to be beaten.
func (a *Archive) ResultsOf(ctx context.Context, who guest.Person, known []int) (Results, error) {
	rooms, _, err := a.roomsOf(ctx, who, true, 0, ladderGames)
	if err != nil {
		return Results{}, err
	}
	running, _, err := a.roomsOf(ctx, who, false, 0, finishedStep)
	if err != nil {
		return Results{}, err
	}
	results, left, lostAt := Results{Beaten: map[int]guest.ID{}}, ladderGames, int64(0)
	for _, r := range append(running, rooms...) {
		earlier, err := a.earlierGames(ctx, r, who, left)
		if err != nil {
			return Results{}, err
		}
		for _, card := range append(earlier, r.Card) {
			if card.Result == nil || card.Result.Winner == nil || card.Imported {
				continue
			}
			left--
			winner, loser := card.Seats[*card.Result.Winner], card.Seats[card.Result.Winner.Other()]
			if who.Has(loser.Guest) && !who.Has(winner.Guest) && card.Position.Ply() > 1 && card.ChangedMs > lostAt {
				results.Lost, lostAt = &LostGame{r.id, card.Number, card.BeganMs}, card.ChangedMs
			}
			if level := loser.Bot; level > 0 && who.Has(winner.Guest) && !slices.Contains(known, level) && results.Beaten[level] == "" {
				if usual, err := a.hadUsualStart(ctx, r.id, card.Number); err != nil {
					return Results{}, err
				} else if usual {
					results.Beaten[level] = winner.Guest
				}
			}
		}
		if left <= 0 {
			break
		}
	}
	return results, nil
}

func (a *Archive) hadUsualStart(ctx context.Context, id string, number int) (bool, error) {
	part, err := a.journal.Part(ctx, id, number)
	if err != nil {
		return false, err
	}
	_, moves, err := a.gameOf(ctx, id, part)
	if isUnreadable(err) {
		return false, nil
	}
	return moves.Start == game.Start(), err
}
