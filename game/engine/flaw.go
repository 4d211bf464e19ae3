package engine

import (
	"context"

	"siam/game/internal/board"
	"siam/game/internal/search"
)

// FlawKind names what is wrong with a move in a puzzle.
type FlawKind string

// The kinds of flaw. A move has the first that applies.
const (
	GaveAway FlawKind = "gaveAway" // it pushes a rock off, and the opponent wins
	Loses    FlawKind = "loses"    // the reply starts the opponent's forced win
	Parried  FlawKind = "parried"  // it would win in time if the opponent could pass, and the reply prevents that
	Slow     FlawKind = "slow"     // it would not win in time even then, so the reply refutes nothing
)

// Flaw is why a move in a puzzle is wrong.
type Flaw struct {
	Kind FlawKind `json:"kind"`
	// In is the length of the opponent's win, or of the win that was threatened, in the winner's moves.
	In int `json:"in,omitempty"`
}

// longestPunishment bounds the opponent's wins that are pointed out, to those that a solver can follow.
const longestPunishment = 2

// findFlaw explains the wrong move that led to state, and gives the reply that shows it best.
// The defence is a reply that leaves the solver no win in the moves that are left.
func findFlaw(ctx context.Context, searcher *search.Searcher, rules board.Rules, state board.State, left int, defence board.Move) (Flaw, board.Move, error) {
	punishment, in, err := searcher.Prove(ctx, rules, state, longestPunishment)
	if err != nil || in > 0 {
		return Flaw{Loses, in}, punishment, err
	}
	state.Pass()
	if _, in, err = searcher.Prove(ctx, rules, state, left); err != nil || in > 0 {
		return Flaw{Parried, in}, defence, err
	}
	return Flaw{Kind: Slow}, defence, nil
}
