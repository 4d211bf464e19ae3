package bot

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"siam/game"
)

// thinkForever is an analysis that would never end by itself.
func thinkForever(ctx context.Context) error {
	<-ctx.Done()
	return nil
}

func TestAnalysisBoardsCannotStarveAGame(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		ctx, leave := context.WithCancel(t.Context())
		var boards sync.WaitGroup
		var recalls, refusals atomic.Int64
		for range maxBorrowers + 11 {
			boards.Go(func() {
				for ctx.Err() == nil {
					if recalled, err := p.onIdleCore(ctx, thinkForever); errors.Is(err, ErrBusy) {
						refusals.Add(1)
						return
					} else if recalled && err == nil {
						recalls.Add(1)
					}
				}
			})
		}
		synctest.Wait()
		if refusals.Load() != 10 {
			t.Errorf("%d of 10 boards past the limit were refused", refusals.Load())
		}
		for range 5 {
			if took := timeMove(t, p, 0); took != shortestMove {
				t.Errorf("a move took %v", took)
			}
			if thought := p.share(longestThought); thought != longestThought {
				t.Errorf("a move may think for only %v", thought)
			}
		}
		if _, err := p.Rank(ctx, game.Rules{}, game.Start(), 1); err != nil {
			t.Errorf("a first glance: %v", err)
		}
		synctest.Wait()
		if recalls.Load() != 6 {
			t.Errorf("the core was recalled %d times for 6 searches", recalls.Load())
		}
		leave()
		boards.Wait()
		if g := p.cores; g.busy != 0 || len(g.lent)+len(g.borrowers) != 0 {
			t.Errorf("after all have left, %d cores are busy, %d lent and %d asked for", g.busy, len(g.lent), len(g.borrowers))
		}
	})
}

func TestADeepSearchWaitsForAnIdleCoreAndEndsWithItsAsker(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		occupy(t, p)
		if _, err := p.Rank(t.Context(), game.Rules{}, game.Start(), Efforts); !errors.Is(err, ErrBusy) {
			t.Errorf("with no idle core: %v", err)
		}
		p.cores.leave()
		ctx, leave := context.WithCancel(t.Context())
		leave()
		if _, err := p.Rank(ctx, game.Rules{}, game.Start(), Efforts); !errors.Is(err, context.Canceled) || p.cores.busy != 0 {
			t.Errorf("after its asker left: %v, with %d cores busy", err, p.cores.busy)
		}
	})
}
