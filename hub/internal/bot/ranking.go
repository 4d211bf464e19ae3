package bot

import (
	"context"
	"time"

	"siam/game"
	"siam/game/engine"
)

// rankedMoves is how many moves the analysis board shows.
const rankedMoves = 3

// efforts is the searches that the analysis board asks for, one after another.
var efforts = [...]engine.Limits{
	{Nodes: 100_000, Time: 50 * time.Millisecond},
	{Nodes: 1_000_000, Time: 250 * time.Millisecond},
	{Nodes: 6_000_000, Time: time.Second},
	{Nodes: 30_000_000, Time: 4 * time.Second},
}

// Efforts is the greatest effort that Rank takes.
const Efforts = len(efforts)

// Ranking is the best moves of a position, the best first.
type Ranking struct {
	Moves []engine.Result
	// Cut says that the search gave way to other work, so the same effort may get further later.
	Cut bool
}

// Rank finds the best moves with an effort from 1 to Efforts, and stops when ctx
// ends. The first effort is a glance, which waits its turn as any advice does.
// The others run only on an idle core, and only until anybody else wants it.
func (p *Pool) Rank(ctx context.Context, rules game.Rules, position game.Position, effort int) (Ranking, error) {
	limits := efforts[effort-1]
	rank := func(ctx context.Context, thought time.Duration) ([]engine.Result, error) {
		return engine.Rank(ctx, rules, position, rankedMoves, engine.Limits{Nodes: limits.Nodes, Time: thought})
	}
	if effort == 1 {
		moves, err := onCore(ctx, p, forAdvice, func(ctx context.Context) ([]engine.Result, error) { return rank(ctx, p.share(limits.Time)) })
		return Ranking{Moves: moves}, err
	}
	var moves []engine.Result
	cut, err := p.onIdleCore(ctx, func(ctx context.Context) (err error) {
		moves, err = rank(ctx, time.Duration(float64(limits.Time)/(1+p.cores.borrowersPerCore())))
		return err
	})
	return Ranking{moves, cut}, err
}

// onIdleCore runs work on a borrowed core, with a context that ends when the core is recalled.
func (p *Pool) onIdleCore(ctx context.Context, work func(context.Context) error) (recalled bool, err error) {
	ctx, done := p.within(ctx)
	defer done()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lease, recall := context.WithCancel(ctx)
	defer recall()
	l, err := p.cores.borrow(ctx, recall)
	if err != nil {
		return false, busyIfLate(err)
	}
	defer p.cores.repay(l)
	if err = work(lease); err == nil {
		err = ctx.Err()
	}
	return lease.Err() != nil, busyIfLate(err)
}
