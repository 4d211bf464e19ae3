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

// Commentary may wait this long for the proofs of each move, and of a whole game.
const (
	proofTimeOfMove = 50 * time.Millisecond
	proofTimeOfGame = 250 * time.Millisecond
)

// Prover lends the engine to the commentary on so many moves. It gets a core only
// when nobody else waits for one, and fails once its time is up or ctx has ended.
func (p *Pool) Prover(ctx context.Context, rules game.Rules, moves int) commentary.Prover {
	deadline := time.Now().Add(min(time.Duration(moves)*proofTimeOfMove, proofTimeOfGame))
	return func(position game.Position) (*engine.Win, error) {
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return p.proofs.get(ctx, position.String()+" "+rules.String(), func(ctx context.Context) (*engine.Win, error) {
			return onCore(ctx, p, forCommentary, func(ctx context.Context) (*engine.Win, error) {
				return commentary.Prove(ctx, rules, position)
			})
		})
	}
}
