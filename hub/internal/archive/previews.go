package archive

import (
	"context"

	"siam/hub/internal/picture"
)

// Scene is what a link's preview shows: the room as it stands, or the game and
// the ply that the link asks for. Either may be nil.
func (a *Archive) Scene(ctx context.Context, id string, number, ply *string) (picture.Scene, error) {
	t, err := a.readRoom(ctx, id)
	if err != nil {
		return picture.Scene{}, err
	}
	g := t.Game
	if number != nil {
		if g, err = gameNumbered(&t, *number); err != nil {
			return picture.Scene{}, err
		}
	}
	scene := picture.Scene{Position: g.Start, Rules: t.Setup.Rules}
	if played, _ := readPly(ply, len(g.Steps)); played > 0 {
		scene.Position, scene.Last = g.Steps[played-1].Position, g.Steps[played-1].Move
	}
	return scene, nil
}
