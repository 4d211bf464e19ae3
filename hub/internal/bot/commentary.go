package bot

import (
	"context"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/commentary"
)

// How many proofs are remembered, and how many may be in the works.
const keptProofs, maxProofs = 4096, 256

// Prover lends the engine to commentary for a while. It gets a core only when
// nobody else waits for one, and fails once the time is up or ctx has ended.
func (p *Pool) Prover(ctx context.Context, rules game.Rules, within time.Duration) commentary.Prover {
	deadline := time.Now().Add(within)
	return func(position game.Position) (*engine.Win, error) {
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return p.proofs.get(ctx, position.String()+" "+rules.String(), func(ctx context.Context) (*engine.Win, error) {
			return onCore(ctx, p, forCommentary, func(ctx context.Context) (*engine.Win, error) {
				return engine.Prove(ctx, rules, position, commentary.Horizon)
			})
		})
	}
}
