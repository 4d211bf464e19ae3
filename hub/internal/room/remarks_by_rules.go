package room

import (
	"context"

	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// remarkedMoves bounds the work that one request for a page can cause.
const remarkedMoves = 150

// CommentaryByRules returns the remarks on the last moves of a table's game, made without the engine.
func CommentaryByRules(ctx context.Context, t *table.Table) wire.Commentary {
	return wire.Commentary{Type: "commentary", Remarks: new(Config).remarksOn(ctx, t, max(len(t.Game.Steps)-remarkedMoves, 0))}
}
