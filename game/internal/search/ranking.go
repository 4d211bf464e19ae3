package search

import (
	"context"
	"slices"

	"siam/game/internal/board"
)

// Rank fills best with the best moves of a position, the best first, and
// returns as much of it as there are moves for. Of moves that differ only in the
// facing, it gives the best. All are searched equally deep.
func (s *Searcher) Rank(ctx context.Context, rules board.Rules, root board.State, settings Settings, best []Result) []Result {
	s.prepare(ctx, rules, settings)
	s.path[remembered] = root.Hash(&s.rules)
	children := s.rootChildren(&root)
	ideas := 0
	for i, c := range children {
		if !slices.ContainsFunc(children[:i], c.sameIdea) {
			ideas++
		}
	}
	best = best[:min(len(best), ideas)]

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
	ranked := 0
	for i := range scores {
		scores[i] = -infinite
	}
	for i := range children {
		// A move has to beat the ranked one with its idea, or else the last.
		c := children[i]
		twin := slices.IndexFunc(children[:ranked], c.sameIdea)
		rival, tried := twin, i
		if twin < 0 {
			rival = min(ranked, len(scores)-1)
		}
		if rival == ranked {
			tried = 0
		}
		got := s.searchChild(root, &c, tried, depth, 0, scores[rival], infinite, false)
		if s.stopped {
			return false
		}
		if got <= scores[rival] {
			continue
		}
		place := slices.IndexFunc(scores, func(score int) bool { return got > score })
		// The beaten move goes just behind the ranking, to be tried early at the next depth.
		copy(children[ranked+1:i+1], children[ranked:i])
		children[ranked] = children[rival]
		copy(children[place+1:rival+1], children[place:rival])
		copy(scores[place+1:rival+1], scores[place:rival])
		scores[place], children[place] = got, c
		ranked = max(ranked, rival+1)
	}
	return true
}

// sameIdea reports whether two moves take one animal to one cell, without a push.
func (c child) sameIdea(other child) bool {
	a, b := c.move, other.move
	return !a.Pushes() && a.Action() == b.Action() && a.From() == b.From() && a.To() == b.To()
}
