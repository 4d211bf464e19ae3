// Package engine plays Siam, reviews games and sets puzzles, under any rules.
// Its functions are safe to call from many goroutines. Each thinks on the
// goroutine that calls it, so the caller decides how many think at once.
package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

// Limits bound a search, which also ends with its context. A zero limit is no
// limit. Without Time, the same arguments always give the same result.
type Limits struct {
	Time time.Duration
	// Nodes is how many positions to look at.
	Nodes int64
	// Depth is how many plies to look ahead.
	Depth int
}

// Result is what a search makes of a position.
type Result struct {
	// Best is the move to play, and Line the play that is expected from it on.
	Best game.Move
	Line []game.Move
	// Chance is the elephants' expected result, from 0 to 1.
	Chance float64
	// Score is a hundred times the logarithm of their odds. It is ±10,000 when a win is forced.
	Score int
	// Win is nil unless the search has found a forced win for either side.
	Win   *Win
	Depth int
	Nodes int64
}

// Win is a forced win.
type Win struct {
	Side game.Side `json:"side"`
	// In is how many moves that side needs, the winning push included.
	In int `json:"in"`
}

// Levels is the strongest level. Level 1 is one that a beginner can beat.
const Levels = search.Levels

// searchers recycles the megabytes that a search works in.
var searchers = sync.Pool{New: func() any { return new(search.Searcher) }}

func borrow() *search.Searcher { return searchers.Get().(*search.Searcher) }

// Search finds the best move in the last of a game's positions, and avoids
// going back to the earlier ones. When ctx ends, it returns the best so far.
func Search(ctx context.Context, rules game.Rules, positions []game.Position, limits Limits) (Result, error) {
	states, err := playable(rules, positions)
	if err != nil {
		return Result{}, err
	}
	searcher := borrow()
	defer searchers.Put(searcher)
	found := searcher.Search(ctx, search.RulesOf(rules), states, search.Settings{Time: limits.Time, Nodes: limits.Nodes, Depth: limits.Depth})
	return resultOf(searcher, states[len(states)-1], found), nil
}

// resultOf tells what the searcher's last search found in root.
func resultOf(searcher *search.Searcher, root board.State, found search.Result) Result {
	result := appraise(found.Score, game.Side(root.Turn()))
	result.Best, result.Depth, result.Nodes = game.Move(found.Move), found.Depth, found.Nodes
	for _, m := range searcher.AppendLine(nil, root, found) {
		result.Line = append(result.Line, game.Move(m))
	}
	return result
}

// Play chooses a move as the computer does at a level from 1 to Levels. The
// seed varies its play. A maxTime above zero cuts the level's thinking short.
func Play(ctx context.Context, rules game.Rules, positions []game.Position, level int, seed uint64, maxTime time.Duration) (game.Move, error) {
	if level < 1 || level > Levels {
		return game.Move{}, fmt.Errorf("the levels are 1 to %d, not %d", Levels, level)
	}
	states, err := playable(rules, positions)
	if err != nil {
		return game.Move{}, err
	}
	searcher := borrow()
	defer searchers.Put(searcher)
	return game.Move(searcher.Play(ctx, search.RulesOf(rules), states, level, search.Settings{Seed: seed, Time: maxTime})), nil
}

// playable checks that a game can go on from the last of its positions.
func playable(rules game.Rules, positions []game.Position) ([]board.State, error) {
	if len(positions) == 0 {
		return nil, errors.New("there is no position to search")
	}
	// A game that started at the latest ply allowed goes on past it.
	last := board.State(positions[len(positions)-1])
	if rules.BlockedPlies != 0 && last.Ply() >= rules.BlockedPlies {
		rules.Blocked = 0
	}
	last.SetPly(0)
	if err := rules.CheckStart(game.Position(last)); err != nil {
		return nil, err
	}
	states := make([]board.State, len(positions))
	for i, p := range positions {
		states[i] = board.State(p)
	}
	return states, nil
}

// appraise turns the score of the side to move into a Result.
func appraise(score int, mover game.Side) Result {
	if moves := search.WinIn(score); moves > 0 {
		return won(mover, moves)
	} else if moves < 0 {
		return won(mover.Other(), -moves)
	}
	if mover == game.Rhinos {
		score = -score
	}
	return Result{Chance: eval.Chance(score), Score: score * 100 / eval.Scale}
}

func won(side game.Side, in int) Result {
	const certain = 10_000
	if side == game.Elephants {
		return Result{Chance: 1, Score: certain, Win: &Win{side, in}}
	}
	return Result{Chance: 0, Score: -certain, Win: &Win{side, in}}
}
