package bot

import (
	"context"
	"time"

	"siam/game"
	"siam/game/engine"
)

const (
	keptSearches, maxSearches = 256, 8
	startSearchTime           = 900 * time.Millisecond
)

// FindStarts searches for fair starts, as engine.FindFairStarts does, for less than a second. The result is shared.
func (p *Pool) FindStarts(ctx context.Context, rules game.Rules, start game.Position) ([][]game.Move, error) {
	return p.starts.get(ctx, start.String()+" "+rules.String(), func(ctx context.Context) ([][]game.Move, error) {
		return onCore(ctx, p, forAdvice, func(ctx context.Context) ([][]game.Move, error) {
			ctx, cancel := context.WithTimeout(ctx, startSearchTime)
			defer cancel()
			found, err := engine.FindFairStarts(ctx, rules, start)
			if len(found) > 0 {
				return found, nil // cut short, it has only tested them less
			}
			return nil, err
		})
	})
}
