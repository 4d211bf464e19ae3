package bot

import (
	"context"

	"siam/game"
	"siam/game/drill"
	"siam/game/engine"
)

// CheckDrill judges a move in a drill.
func (p *Pool) CheckDrill(ctx context.Context, d drill.Drill, moves []game.Move) (engine.Answer, error) {
	return onCore(ctx, p, forAdvice, func(ctx context.Context) (engine.Answer, error) { return d.Check(ctx, moves) })
}

// HintDrill finds a move in a drill.
func (p *Pool) HintDrill(ctx context.Context, d drill.Drill, moves []game.Move) (game.Move, error) {
	return onCore(ctx, p, forAdvice, func(ctx context.Context) (game.Move, error) { return d.Hint(ctx, moves) })
}
