package bot

import (
	"context"
	"time"

	"siam/game"
	"siam/game/engine"
)

// How many answers are remembered, and how many may be in the works.
const (
	keptAnalyses, maxAnalyses = 4096, 256
	keptReviews, maxReviews   = 64, 32
)

const (
	analysisNodes = 1_000_000
	analysisTime  = 250 * time.Millisecond
	// A review shares one budget among its positions, however many there are.
	reviewNodes = 20_000_000
	reviewTime  = 5 * time.Second
)

// Analyse finds the best move in a position. The result is shared, and must not be changed.
func (p *Pool) Analyse(ctx context.Context, rules game.Rules, position game.Position) (engine.Result, error) {
	return p.analyses.get(ctx, position.String()+" "+rules.String(), func(ctx context.Context) (engine.Result, error) {
		return p.search(ctx, forAdvice, rules, position, analysisNodes, analysisTime)
	})
}

// Review judges every move of a game. It gives up its core after each
// position, so a move never waits for a whole review. The report is shared.
func (p *Pool) Review(ctx context.Context, record game.Record) (engine.Report, error) {
	positions := int64(len(record.Moves) + 1)
	nodes, thought := min(reviewNodes/positions, analysisNodes), min(reviewTime/time.Duration(positions), analysisTime)
	return p.reviews.get(ctx, record.String(), func(ctx context.Context) (engine.Report, error) {
		return engine.Review(record, func(position game.Position) (engine.Result, error) {
			return p.search(ctx, forReview, record.Rules, position, nodes, thought)
		})
	})
}

func (p *Pool) search(ctx context.Context, u urgency, rules game.Rules, position game.Position, nodes int64, thought time.Duration) (engine.Result, error) {
	return onCore(ctx, p, u, func(ctx context.Context) (engine.Result, error) {
		return engine.Search(ctx, rules, []game.Position{position}, engine.Limits{Nodes: nodes, Time: p.share(thought)})
	})
}

// Check judges a move in a puzzle, as engine.Puzzle.Check does.
func (p *Pool) Check(ctx context.Context, puzzle engine.Puzzle, moves []game.Move) (engine.Answer, error) {
	return onCore(ctx, p, forAdvice, func(ctx context.Context) (engine.Answer, error) { return puzzle.Check(ctx, moves) })
}

// Hint finds a move in a puzzle, as engine.Puzzle.Hint does.
func (p *Pool) Hint(ctx context.Context, puzzle engine.Puzzle, moves []game.Move) (game.Move, error) {
	return onCore(ctx, p, forAdvice, func(ctx context.Context) (game.Move, error) { return puzzle.Hint(ctx, moves) })
}

// onCore runs work once a core is free. What was cut short is an error, not an answer.
func onCore[T any](ctx context.Context, p *Pool, u urgency, work func(context.Context) (T, error)) (value T, err error) {
	ctx, done := p.within(ctx)
	defer done()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := p.cores.enter(ctx, u); err != nil {
		return value, busyIfLate(err)
	}
	defer p.cores.leave()
	if value, err = work(ctx); err == nil {
		err = ctx.Err()
	}
	return value, busyIfLate(err)
}
