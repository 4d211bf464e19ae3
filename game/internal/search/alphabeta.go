package search

import (
	"math"

	"siam/game/internal/board"
	"siam/game/internal/eval"
)

const (
	// contempt is what the side at the root gives up rather than repeat a position.
	contempt = eval.Scale / 4
	// extensionLimit is how far past the horizon threats are followed.
	extensionLimit = 4
	// extendedPlies is how far from the root a threat earns an extra ply.
	extendedPlies = 20
	// sieveAfter is how many moves are tried before the hopeless ones are dropped.
	sieveAfter     = 5
	futilityDepth  = 4
	futilityMargin = eval.Scale / 6
)

// reductions is by depth and by how many moves were tried before.
var reductions = func() (plies [MaxDepth + 1][board.MaxMoves]int8) {
	for depth := 2; depth < len(plies); depth++ {
		for tried := 2; tried < board.MaxMoves; tried++ {
			plies[depth][tried] = int8(0.5 + math.Log(float64(depth))*math.Log(float64(tried))/2)
		}
	}
	return plies
}()

func (s *Searcher) uses(t Technique) bool { return s.settings.Without&t == 0 }

// searchChild scores a move for its mover, who has tried others before it.
// After the first, a move need only be shown to be no better than alpha.
func (s *Searcher) searchChild(state *board.State, c *child, tried, depth, ply, alpha, beta int, threatened bool) int {
	switch {
	case c.ends != 0:
		return int(c.ends) * (Win - ply - 1)
	case c.verdict.Wins:
		return -(Win - ply - 2)
	case tried == 0:
		return s.descend(state, c, depth, ply, alpha, beta)
	}
	reduction := s.reduction(c, tried, depth, alpha, beta, threatened)
	score := s.descend(state, c, depth-reduction, ply, alpha, alpha+1)
	if score > alpha && reduction > 0 {
		score = s.descend(state, c, depth, ply, alpha, alpha+1)
	}
	if score > alpha && score < beta {
		score = s.descend(state, c, depth, ply, alpha, beta)
	}
	return score
}

// reduction is by how many plies a move is searched less at first. It never falls as more are tried.
func (s *Searcher) reduction(c *child, tried, depth, alpha, beta int, threatened bool) int {
	if depth < 2 || !s.uses(Reduction) || WinIn(alpha) != 0 {
		return 0
	}
	plies := int(reductions[depth][tried])
	if beta-alpha > 1 || threatened || c.verdict.Threatened {
		plies--
	}
	return min(max(plies, 0), depth-1)
}

// sieve drops the moves that would be dismissed on their verdicts when their
// turn came, which spares picking them in order. It returns the best score among those.
func (s *Searcher) sieve(children []child, tried, depth, alpha, beta int, threatened bool) (kept, dismissed int) {
	dismissed = -infinite
	for i := range children {
		c := &children[i]
		score := -int(c.verdict.Score)
		switch {
		case c.lost():
		case score <= alpha && s.trusts(c.verdict, depth-1-s.reduction(c, tried, depth, alpha, beta, threatened), -alpha-1, -alpha):
			dismissed = max(dismissed, score)
		default:
			children[kept] = *c
			kept++
		}
	}
	return kept, dismissed
}

// descend plays a move and searches on, unless its verdict is answer enough.
func (s *Searcher) descend(state *board.State, c *child, depth, ply, alpha, beta int) int {
	if s.trusts(c.verdict, depth-1, -beta, -alpha) {
		return -int(c.verdict.Score)
	}
	if c.verdict.Threatened && depth > 1 && ply < extendedPlies && s.uses(Extension) {
		depth++
	}
	s.frames[ply].played = c.move
	next := s.after(state, c.move)
	return -s.search(&next, c.verdict, depth-1, ply+1, -beta, -alpha)
}

// trusts reports whether a verdict can stand for a search.
func (s *Searcher) trusts(verdict eval.Verdict, depth, alpha, beta int) bool {
	if verdict.Threatened {
		return depth <= -extensionLimit || depth <= 0 && !s.uses(Extension)
	}
	return depth <= 0 || depth <= futilityDepth && beta-alpha == 1 && beta > -decisive &&
		int(verdict.Score)-futilityMargin*depth >= beta && s.uses(Futility)
}

// search scores a position in which the side to move can't win at once.
// Once the budget is spent, its result means nothing.
func (s *Searcher) search(state *board.State, verdict eval.Verdict, depth, ply, alpha, beta int) int {
	if ply >= maxPly || s.spent() {
		return int(verdict.Score)
	}
	if soonest := Win - ply - 3; alpha >= soonest {
		return soonest
	}
	hash := state.Hash(&s.rules)
	if s.repeats(hash, ply) {
		return contempt * (ply%2*2 - 1)
	}

	scout := beta-alpha == 1
	known := s.table.probe(hash)
	if score := shiftWin(int(known.score), -ply); scout && int(known.depth) >= depth &&
		(known.bound&atLeast != 0 && score >= beta || known.bound&atMost != 0 && score <= alpha) {
		return score
	}

	best, move := s.searchMoves(state, verdict.Threatened, known.move, depth, ply, alpha, beta)
	b := exact
	if best >= beta {
		b = atLeast
	} else if best <= alpha {
		b = atMost
	}
	if !s.stopped {
		s.table.store(hash, move, best, depth, ply, b)
	}
	return best
}

// searchMoves tries the moves that worked elsewhere first. Only when they fail
// does it pay for ranking all the others.
func (s *Searcher) searchMoves(state *board.State, threatened bool, known board.Move, depth, ply, alpha, beta int) (best int, move board.Move) {
	f := s.open(state, ply)
	moves := s.candidates(state, threatened, ply)
	children := f.children[:len(moves)]
	favourites := promote(moves, known, f.killers[0], *s.counter(state, ply), f.killers[1])
	if depth <= 1 {
		favourites = len(moves) // ranking them would be searching them
	}

	// No move does worse than to lose to the next push.
	best, move = -(Win - ply - 2), known
	for i := 0; i < len(children); i++ {
		if i == sieveAfter && i > favourites {
			kept, dismissed := s.sieve(children[i:], i, depth, alpha, beta, threatened)
			if children, best = children[:i+kept], max(best, dismissed); kept == 0 {
				break
			}
		}
		if i < favourites {
			children[i] = s.visit(f, state, moves[i])
		} else {
			if i == favourites {
				s.rank(f, children[i:], state, moves[i:])
			}
			pick(children[i:])
		}
		c := &children[i]
		score := -int(c.verdict.Score)
		if leaf := depth <= 1 && c.ends == 0 && !c.verdict.Wins && !c.verdict.Threatened; !leaf {
			if score = s.searchChild(state, c, i, depth, ply, alpha, beta, threatened); s.stopped {
				break
			}
		}
		if score <= best {
			continue
		}
		if best = score; score > alpha || WinIn(score) < 0 {
			alpha, move = max(alpha, score), c.move
		}
		if score >= beta {
			s.reward(state, children[:i+1], depth, ply)
			break
		}
	}
	return best, move
}

// repeats puts a position on the path, and reports whether it was there already.
func (s *Searcher) repeats(hash uint64, ply int) bool {
	s.path[remembered+ply] = hash
	for i := remembered + ply - 4; i >= 0; i -= 2 {
		if s.path[i] == hash {
			return true
		}
	}
	return false
}
