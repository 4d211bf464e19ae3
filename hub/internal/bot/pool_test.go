package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
)

// inBubble runs a test on a clock that stands still while the engine thinks,
// so it measures only waiting. The bubble fails if a goroutine outlives Close.
func inBubble(t *testing.T, test func(*testing.T, *Pool)) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(1)
		defer p.Close()
		test(t, p)
	})
}

func occupy(t *testing.T, p *Pool) {
	if err := p.cores.enter(t.Context(), forMove); err != nil {
		t.Fatal(err)
	}
}

func timeMove(t *testing.T, p *Pool, remaining time.Duration) time.Duration {
	started := time.Now()
	m, err := p.Think(t.Context(), game.Rules{}, game.Start(), nil, 3, remaining)
	if _, _, illegal := (game.Rules{}).Play(game.Start(), m); err != nil || illegal != nil {
		t.Errorf("got %v: %v, %v", m, err, illegal)
	}
	return time.Since(started)
}

func TestAMoveWaitsForTheEyeUnlessTheClockIsShort(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		for remaining, want := range map[time.Duration]time.Duration{
			0: shortestMove, time.Hour: shortestMove, 600 * time.Millisecond: 10 * time.Millisecond, -time.Second: 0,
		} {
			if took := timeMove(t, p, remaining); took != want {
				t.Errorf("with %v left, a move took %v", remaining, took)
			}
		}
	})
}

func TestMovesComeInTimeWhenNoCoreIsFree(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		occupy(t, p)
		var moves sync.WaitGroup
		for range maxWaiting + 10 {
			moves.Go(func() {
				if took := timeMove(t, p, 3*time.Second); took > 3*time.Second/clockShare {
					t.Errorf("a move took %v", took)
				}
			})
		}
		synctest.Wait()
		if thought := p.share(longestThought); thought > longestThought/maxWaiting {
			t.Errorf("with a full queue, a move may still think for %v", thought)
		}
		moves.Wait()
	})
}

func TestTheMostUrgentGetsTheCoreFirst(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		occupy(t, p)
		var order []urgency
		for _, u := range []urgency{forReview, forAdvice, forMove, forAdvice} {
			go func() {
				if p.cores.enter(t.Context(), u) == nil {
					order = append(order, u)
					p.cores.leave()
				}
			}()
			synctest.Wait()
		}
		p.cores.leave()
		synctest.Wait()
		if !slices.Equal(order, []urgency{forMove, forAdvice, forAdvice, forReview}) || p.cores.busy != 0 {
			t.Errorf("served %v, with %d cores left busy", order, p.cores.busy)
		}
	})
}

func TestACrowdCostsOneSearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMemo[int64](t.Context(), 1, 1)
		var searches atomic.Int64
		ask := func(ctx context.Context, key string) (int64, error) {
			return m.get(ctx, key, func(context.Context) (int64, error) {
				time.Sleep(time.Second)
				return searches.Add(1), nil
			})
		}
		hasty, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := ask(hasty, "a"); err == nil {
			t.Error("the first to ask left, and still got an answer")
		}
		if _, err := ask(t.Context(), "b"); !errors.Is(err, ErrBusy) {
			t.Errorf("a search past the limit: %v", err)
		}
		var got []int64
		for _, key := range []string{"a", "a", "b", "a"} {
			n, _ := ask(t.Context(), key)
			got = append(got, n)
		}
		if fmt.Sprint(got) != "[1 1 2 3]" {
			t.Errorf("answered by searches %v", got)
		}
	})
}

func TestAFailedSearchIsNotRemembered(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		m := newMemo[int](t.Context(), 1, 1)
		if _, err := m.get(t.Context(), "a", func(context.Context) (int, error) { panic("oops") }); err == nil {
			t.Error("a panic gave no error")
		}
		occupy(t, p)
		if _, err := p.Analyse(t.Context(), game.Rules{}, game.Start()); !errors.Is(err, ErrBusy) {
			t.Errorf("with no core for ever: %v", err)
		}
		p.cores.leave()
		if result, err := p.Analyse(t.Context(), game.Rules{}, game.Start()); err != nil || result.Best == (game.Move{}) {
			t.Errorf("afterwards: %+v, %v", result, err)
		}
	})
}

func TestALongReviewCostsNoMoreThanItsBudget(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		var moves []game.Move
		for i := range 1000 {
			m, _ := game.ParseMove([]string{"@a1N", "@e1N", "a1@", "e1@"}[i%4])
			moves = append(moves, m)
		}
		report, err := p.Review(t.Context(), game.Record{Moves: moves})
		var nodes int64
		for _, ply := range report.Plies {
			nodes += ply.Nodes
		}
		if err != nil || len(report.Plies) != 1001 || nodes > reviewNodes+reviewNodes/20 {
			t.Errorf("%d plies in %d nodes: %v", len(report.Plies), nodes, err)
		}
	})
}

func TestCloseEndsAllThinking(t *testing.T) {
	inBubble(t, func(t *testing.T, p *Pool) {
		occupy(t, p)
		errs := make(chan error, 2)
		go func() { _, err := p.Think(t.Context(), game.Rules{}, game.Start(), nil, 5, 0); errs <- err }()
		go func() { _, err := p.Review(t.Context(), game.Record{}); errs <- err }()
		synctest.Wait()
		p.Close()
		for range 2 {
			if err := <-errs; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		}
	})
}
