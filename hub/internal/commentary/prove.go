package commentary

import (
	"context"

	"siam/game"
	"siam/game/engine"
)

// horizon is the longest forced win that is looked for, in the winner's moves.
const horizon = 3

// A search of glanceNodes must give the side to move this chance before its longest
// wins are looked for. That search is most of the cost, and nearly always finds none.
const (
	glanceNodes = 3000
	promising   = 0.8
)

// Prove finds the forced wins that commentary speaks of. It overlooks none that is
// shorter than the horizon, so a move that keeps a win is never said to miss it.
func Prove(ctx context.Context, rules game.Rules, p game.Position) (*engine.Win, error) {
	glance, err := engine.Search(ctx, rules, []game.Position{p}, engine.Limits{Nodes: glanceNodes})
	if err != nil {
		return nil, err
	}
	chance, own := glance.Chance, horizon
	if p.Turn() == game.Rhinos {
		chance = 1 - chance
	}
	if chance < promising {
		own--
	}
	return engine.Prove(ctx, rules, p, own, horizon-1)
}
