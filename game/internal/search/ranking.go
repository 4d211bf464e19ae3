package search

import (
	"context"
	"slices"

	"siam/game/internal/board"
)

// Rank fills best with the best moves of a position, the best first, and
// returns as much of it as there are moves for. All are searched equally deep.
func (s *Searcher) Rank(ctx context.Context, rules board.Rules, root board.State, settings Settings, best []Result) []Result {
	s.prepare(ctx, rules, settings)
	s.path[remembered] = root.Hash(&s.rules)
	children := s.rootChildren(&root)
	best = best[:min(len(best), len(children))]

	var scores [board.MaxMoves]int
	for depth := 1; depth <= s.settings.Depth && s.rankRoot(&root, children, scores[:len(best)], depth); depth++ {
		for i := range best {
			best[i] = Result{Move: children[i].move, Score: scores[i], Depth: depth, Nodes: s.nodes}
		}
		open := slices.ContainsFunc(best, func(r Result) bool {
			moves := WinIn(r.Score)
			return moves == 0 || depth <= 2*max(moves, -moves)+2
		})
		if s.enforce(); s.spent() || !open {
			break
		}
	}
	return best
}

// rankRoot brings as many of the best moves to the front as there are scores.
// It reports whether the budget lasted.
func (s *Searcher) rankRoot(root *board.State, children []child, scores []int, depth int) bool {
	last := len(scores) - 1
	for i := range scores {
		scores[i] = -infinite
	}
	for i := range children {
		c, tried := children[i], max(0, i-last)
		got := s.searchChild(root, &c, tried, depth, 0, scores[last], infinite, false)
		if s.stopped {
			return false
		}
		if place := slices.IndexFunc(scores, func(score int) bool { return got > score }); place >= 0 {
			copy(scores[place+1:], scores[place:])
			copy(children[place+1:i+1], children[place:i])
			scores[place], children[place] = got, c
		}
	}
	return true
}
