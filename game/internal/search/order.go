package search

import (
	"math"

	"siam/game/internal/board"
	"siam/game/internal/eval"
)

// child is a move, with the verdict on the position that it leads to.
type child struct {
	verdict eval.Verdict
	move    board.Move
	// ends is 1 when the move drops a rock and wins, and -1 when it drops one and loses.
	ends    int16
	promise int32
}

// open must come before a position's moves are visited.
func (s *Searcher) open(state *board.State, ply int) *frame {
	f := &s.frames[ply]
	s.judge.Open(&f.sheet, state)
	return f
}

// visit judges the position after m, which makes one node.
func (s *Searcher) visit(f *frame, state *board.State, m board.Move) child {
	s.nodes++
	if !m.Pushes() {
		return child{verdict: s.judge.After(&f.sheet, state, m), move: m}
	}
	switch next := *state; next.Play(&s.rules, m) {
	case board.NoWinner:
		return child{verdict: s.judge.Verdict(&next), move: m}
	case state.Turn():
		return child{move: m, ends: 1}
	}
	return child{move: m, ends: -1}
}

func (s *Searcher) after(state *board.State, m board.Move) board.State {
	next := *state
	next.Play(&s.rules, m)
	return next
}

// lost reports whether the move loses at once, or to the next push.
func (c *child) lost() bool { return c.verdict.Wins || c.ends < 0 }

// guess is the worth of the move to its mover, without searching.
func (c *child) guess() int32 {
	switch {
	case c.lost():
		return -Win
	case c.ends > 0:
		return Win
	}
	return -int32(c.verdict.Score)
}

// candidates lists the moves worth trying. Under a threat, the others lose at once.
func (s *Searcher) candidates(state *board.State, threatened bool, ply int) []board.Move {
	moves := state.AppendMoves(s.frames[ply].moves[:0], &s.rules)
	if !threatened {
		return moves
	}
	line, parries := s.judge.ThreatLine(state), moves[:0]
	for _, m := range moves {
		if m.Pushes() || line&(board.Only(m.From())|board.Only(m.To())) != 0 {
			parries = append(parries, m)
		}
	}
	return parries
}

// promote brings those of the favourites that are legal to the front, and counts them.
func promote(moves []board.Move, favourites ...board.Move) (n int) {
	for _, favourite := range favourites {
		if favourite == (board.Move{}) {
			continue
		}
		for i := n; i < len(moves); i++ {
			if moves[i] == favourite {
				moves[i], moves[n] = moves[n], favourite
				n++
				break
			}
		}
	}
	return n
}

// rank visits the moves to see how promising each is.
func (s *Searcher) rank(f *frame, children []child, state *board.State, moves []board.Move) {
	history := &s.history[state.Turn()]
	for i, m := range moves {
		c := &children[i]
		*c = s.visit(f, state, m)
		c.promise = c.guess() + int32(history[m.Slot()])/historyPerPoint
	}
}

// pick brings the most promising child to the front.
func pick(children []child) {
	// With the index in the low bits, the search for the maximum has no branch.
	most := int32(math.MinInt32)
	for i := range children {
		most = max(most, children[i].promise<<8|int32(i))
	}
	best := most & 0xff
	children[0], children[best] = children[best], children[0]
}

const (
	historyLimit    = 1 << 13
	historyPerPoint = 8
)

// remember keeps a move that worked, to try it first in the next position of this ply.
func (f *frame) remember(m board.Move) {
	if f.killers[0] != m {
		f.killers[0], f.killers[1] = m, f.killers[0]
	}
}

// counter is the latest good answer to the move that has just been played.
func (s *Searcher) counter(state *board.State, ply int) *board.Move {
	return &s.counters[state.Turn()][s.frames[ply-1].played.Slot()]
}

// reward remembers the move that refuted a position, and those tried in vain before it.
func (s *Searcher) reward(state *board.State, tried []child, depth, ply int) {
	last := len(tried) - 1
	s.frames[ply].remember(tried[last].move)
	*s.counter(state, ply) = tried[last].move
	if depth < 2 {
		return
	}
	bonus := min(32*depth*depth, historyLimit/4)
	for i := range tried {
		h, change := &s.history[state.Turn()][tried[i].move.Slot()], -bonus
		if i == last {
			change = bonus
		}
		*h += int16(change - int(*h)*bonus/historyLimit)
	}
}
