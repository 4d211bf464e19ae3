package archive

import (
	"context"
	"strconv"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/views"
	"siam/views/text"
)

// Game is one game of a stored room.
type Game struct {
	room *table.Table
	game table.Game
}

// Game returns a room's game, by its number as a link writes it.
func (a *Archive) Game(ctx context.Context, id, number string) (Game, error) {
	t, err := a.table(ctx, id)
	if err != nil {
		return Game{}, err
	}
	n, err := readGameNumber(number, t.Game.Number)
	if err != nil {
		return Game{}, err
	}
	return Game{t, t.Games()[n-1]}, nil
}

func readGameNumber(asked string, games int) (int, error) {
	n, err := strconv.Atoi(asked)
	if err != nil || n < 1 || n > games {
		return 0, refusal.NotFound.Saying("replay.noGame", "n", games)
	}
	return n, nil
}

// Number counts the room's games from 1.
func (g Game) Number() int { return g.game.Number }

// Running reports whether the game may still get moves.
func (g Game) Running() bool { return g.game.Result == nil && !g.room.Setup.Imported }

// Record is the game as its file holds it.
func (g Game) Record(lang text.Lang) game.Record { return recordOf(g.room, g.game, lang) }

// Replay is the game's page for a viewer. It opens at the ply that a link asks for, if any.
func (g Game) Replay(viewer guest.Person, lang text.Lang, ply *string) views.Replay {
	t, played := g.room, g.game
	replay := views.Replay{
		ID: t.ID, Number: played.Number, Record: g.Record(lang), Positions: []game.Position{played.Start},
		Imported: t.Setup.Imported, Party: t.Setup.Party,
	}
	if !t.Setup.Imported {
		replay.Began = played.Began
	}
	if viewer.Has(t.Setup.Maker) {
		replay.Skipped = t.Setup.Skipped
	}
	for _, step := range played.Steps {
		replay.Positions = append(replay.Positions, step.Position)
	}
	replay.Ply, replay.Misled = readPly(ply, len(played.Steps))
	if played.Result != nil {
		replay.Reason = played.Result.Reason
		if played.Result.ByHost {
			replay.Reason = "host"
		}
	}
	for _, side := range table.Sides {
		if viewer.Has(played.Players[side].Guest) && !viewer.Has(played.Players[side.Other()].Guest) {
			replay.Near, replay.You = side, side.String()
		}
	}
	for _, other := range t.Games() {
		if other.Result != nil {
			replay.Games = append(replay.Games, views.ReplayGame{Number: other.Number, Names: namesOf(other, lang), Result: resultOf(t, other)})
		}
	}
	return replay
}

// readPly returns how many moves a link asks to have played. If it asks for
// nothing it gets them all, as it does when it is wrong.
func readPly(asked *string, moves int) (ply int, wrong bool) {
	if asked == nil {
		return moves, false
	}
	ply, err := strconv.Atoi(*asked)
	if err != nil || ply < 0 || ply > moves {
		return moves, true
	}
	return ply, false
}
