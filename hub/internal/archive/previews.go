package archive

import (
	"context"
	"errors"

	"siam/hub/internal/picture"
	"siam/hub/internal/room"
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
		return picture.Scene{Position: r.Position, Rules: r.Rules, Last: r.Last}, nil
	}
	g, err := a.movesOf(ctx, id, n)
	if err != nil {
		return picture.Scene{}, err
	}
	scene := picture.Scene{Position: g.Start, Rules: r.Rules}
	played, _ := readPly(ply, len(g.Moves))
	for _, scene.Last = range g.Moves[:played] {
		if scene.Position, _, err = r.Rules.Play(scene.Position, scene.Last); err != nil {
			return picture.Scene{}, err
		}
	}
	return scene, nil
}

// movesOf reads a finished game's moves from its part. A running game has none,
// and no page links to a moment of one, so that takes the journal.
func (a *Archive) movesOf(ctx context.Context, id string, number int) (table.Moves, error) {
	part, err := a.journal.Part(ctx, id, number)
	if err == nil {
		return decode[table.Moves](id, part.Detail)
	} else if !errors.Is(err, store.ErrNotFound) {
		return table.Moves{}, err
	}
	t, err := room.Streams.Read(ctx, a.journal, id)
	if err != nil {
		return table.Moves{}, err
	}
	g := t.Games()[number-1]
	return table.Moves{Start: g.Start, Moves: g.Moves()}, nil
}
