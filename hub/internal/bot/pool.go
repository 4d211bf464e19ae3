// Package bot lends the engine to the server: as a player, as a coach, and as
// the judge of puzzles. All thinking goes through one Pool, which keeps it to a
// few cores, so that people's games never wait for it. It knows nothing of rooms.
package bot

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/cores"
)

// ErrBusy refuses advice while too much is asked at once. A move is never refused.
var ErrBusy = errors.New("the engine is busy")

const (
	// longestThought is the most that a move takes, and shortestMove the least:
	// a reply that comes at once is missed by the eye.
	longestThought = 1200 * time.Millisecond
	shortestMove   = 500 * time.Millisecond
	// A move takes at most one part in clockShare of the time that is left.
	clockShare = 30
	// longestWait is how long a move waits for a core before it does without.
	longestWait = 3 * time.Second
	// glance is the thinking that is left under any load.
	glance = 200 * time.Microsecond
)

// Pool thinks for the whole server. It is safe for concurrent use.
type Pool struct {
	cores *gate
	// hurry lets one move at a time take a glance without a core.
	hurry sync.Mutex

	analyses *memo[engine.Result]
	reviews  *memo[engine.Report]
	starts   *memo[[][]game.Move]
	proofs   *memo[*engine.Win]

	life context.Context
	stop context.CancelFunc
}

// NewPool returns a Pool that leaves one core free, where there is more than one.
func NewPool() *Pool { return newPool(max(1, cores.Count()-1)) }

func newPool(size int) *Pool {
	p := &Pool{cores: newGate(size)}
	p.life, p.stop = context.WithCancel(context.Background())
	p.analyses = newMemo[engine.Result](p.life, keptAnalyses, maxAnalyses)
	p.reviews = newMemo[engine.Report](p.life, keptReviews, maxReviews)
	p.starts = newMemo[[][]game.Move](p.life, keptSearches, maxSearches)
	p.proofs = newMemo[*engine.Win](p.life, keptProofs, maxProofs)
	return p
}

// Close stops all thinking, and waits for the Pool's own goroutines.
func (p *Pool) Close() {
	p.stop()
	p.analyses.wait()
	p.reviews.wait()
	p.proofs.wait()
	p.starts.wait()
}

// within is a context that also ends with the Pool.
func (p *Pool) within(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	if p.life.Err() != nil {
		cancel()
	}
	unlink := context.AfterFunc(p.life, cancel)
	return ctx, func() { unlink(); cancel() }
}

// Think chooses the computer's move in a game, at a level from 1 to
// engine.Levels. The time remaining on its clock is 0 in an untimed game.
// Under load it thinks less, and still answers in time.
func (p *Pool) Think(ctx context.Context, rules game.Rules, start game.Position, moves []game.Move, level int, remaining time.Duration) (game.Move, error) {
	ctx, done := p.within(ctx)
	defer done()
	positions, _, err := game.Record{Rules: rules, Start: start, Moves: moves}.Positions()
	if err != nil {
		return game.Move{}, err
	}
	allowed := longestWait + longestThought
	if remaining != 0 {
		allowed = min(allowed, remaining/clockShare)
	}
	deadline := time.Now().Add(allowed)
	pause := time.NewTimer(min(shortestMove, allowed/2))
	defer pause.Stop()

	move, err := p.choose(ctx, deadline, func(thought time.Duration) (game.Move, error) {
		return engine.Play(ctx, rules, positions, level, rand.Uint64(), thought)
	})
	if err != nil {
		return game.Move{}, err
	}
	select {
	case <-pause.C:
	case <-ctx.Done():
	}
	return move, ctx.Err()
}

// choose runs play with as much time as the load and the deadline leave.
func (p *Pool) choose(ctx context.Context, deadline time.Time, play func(time.Duration) (game.Move, error)) (game.Move, error) {
	patience, cancel := context.WithTimeout(ctx, min(longestWait, time.Until(deadline)/2))
	defer cancel()
	if p.cores.enter(patience, forMove) == nil {
		defer p.cores.leave()
		return play(max(min(p.share(longestThought), time.Until(deadline)), glance))
	}
	p.hurry.Lock()
	defer p.hurry.Unlock()
	if err := ctx.Err(); err != nil {
		return game.Move{}, err
	}
	return play(glance)
}

// share divides some thinking among all who wait, so that the queue takes
// about that long however many they are.
func (p *Pool) share(thought time.Duration) time.Duration {
	return max(time.Duration(float64(thought)/(1+p.cores.waitingPerCore())), glance)
}
