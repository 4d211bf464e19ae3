package search

import (
	"siam/game/internal/board"
	"siam/game/internal/eval"
)

// child is a move with the position that it leads to.
type child struct {
	state   board.State
	verdict eval.Verdict
	move    board.Move
	winner  int8
	promise int32
}

// play visits one node.
func (s *Searcher) play(c *child, from *board.State, m board.Move) {
	s.nodes++
	c.state, c.move = *from, m
	if c.winner = int8(c.state.Play(&s.rules, m)); c.winner == board.NoWinner {
		c.verdict = s.judge.Verdict(&c.state)
	} else {
		c.verdict = eval.Verdict{}
	}
}

// lost reports whether the move loses at once, or to the next push.
func (c *child) lost() bool { return c.verdict.Wins || int(c.winner) == c.state.Turn() }

// guess is the worth of the move to its mover, without searching.
func (c *child) guess() int32 {
	switch {
	case c.lost():
		return -Win
	case c.winner != board.NoWinner:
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

// playAll plays the moves in order to rank them.
func (s *Searcher) playAll(children []child, state *board.State, moves []board.Move) {
	history := &s.history[state.Turn()]
	for i, m := range moves {
		c := &children[i]
		s.play(c, state, m)
		c.promise = c.guess() + int32(history[m.Slot()])/historyPerPoint
	}
}

// pick brings the most promising child to the front.
func pick(children []child) {
	best := 0
	for i := range children {
		if children[i].promise > children[best].promise {
			best = i
		}
	}
	children[0], children[best] = children[best], children[0]
}

const (
	historyLimit    = 1 << 13
	historyPerPoint = 32
)

// remember keeps a move that worked, to try it first in the next position of this ply.
func (f *frame) remember(m board.Move) {
	if f.killers[0] != m {
		f.killers[0], f.killers[1] = m, f.killers[0]
	}
}

// reward remembers the move that refuted a position, and those tried in vain before it.
func (s *Searcher) reward(state *board.State, tried []child, depth, ply int) {
	last := len(tried) - 1
	s.frames[ply].remember(tried[last].move)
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
