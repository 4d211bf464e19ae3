package archive

import (
	"context"
	"errors"

	"siam/game"
	"siam/hub/internal/picture"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// Scene is what a link's preview shows: the room as it stands, or the game and
// the ply that the link asks for. Either may be nil.
func (a *Archive) Scene(ctx context.Context, id string, number, ply *string) (picture.Scene, error) {
	r, err := a.room(ctx, id)
	if err != nil {
		return picture.Scene{}, err
	}
	n := r.Number
	if number != nil {
		if n, err = readGameNumber(*number, r.Number); err != nil {
			return picture.Scene{}, err
		}
	}
	if n == r.Number && ply == nil {
		return r.scene(), nil
	}
	rules, g, err := a.movesOf(ctx, r, n)
	if err != nil {
		return picture.Scene{}, err
	}
	scene := picture.Scene{Position: g.Start, Rules: rules}
	played, _ := readPly(ply, len(g.Moves))
	for _, scene.Last = range g.Moves[:played] {
		if scene.Position, _, err = rules.Play(scene.Position, scene.Last); err != nil {
			return picture.Scene{}, err
		}
	}
	return scene, nil
}

func (r storedRoom) scene() picture.Scene {
	return picture.Scene{Position: r.Position, Rules: r.Rules, Last: r.Last}
}

// movesOf reads a finished game's rules and moves from its part. No page links to a moment of a
// running game, so that takes the journal: any part of its number is of a result that was undone.
func (a *Archive) movesOf(ctx context.Context, r storedRoom, number int) (game.Rules, table.Moves, error) {
	if number < r.Number || r.Result != nil || r.Imported {
		part, err := a.journal.Part(ctx, r.id, number)
		if err == nil {
			card, moves, err := a.gameOf(ctx, r.id, part)
			return card.Rules, moves, err
		} else if !errors.Is(err, store.ErrNotFound) {
			return game.Rules{}, table.Moves{}, err
		}
	}
	t, err := a.table(ctx, r.id)
	if err != nil {
		return game.Rules{}, table.Moves{}, err
	}
	g := t.Games()[min(number, t.Game.Number)-1] // an undo may have come since the row was read
	return g.Rules, table.Moves{Start: g.Start, Moves: g.Moves()}, nil
}
