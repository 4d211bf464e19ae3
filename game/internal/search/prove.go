package search

import (
	"context"

	"siam/game/internal/board"
	"siam/game/internal/eval"
)

// Prove looks for the shortest forced win of the side to move, in at most so
// many of its own moves. It prunes nothing that could change the answer. It
// returns 0 moves when there is no such win, and an error when ctx ends first.
func (s *Searcher) Prove(ctx context.Context, rules board.Rules, state board.State, within int) (first board.Move, moves int, err error) {
	s.prepare(ctx, rules, Settings{})
	s.enforce()
	verdict := s.judge.Verdict(&state)
	for moves = 1; moves <= within; moves++ {
		first, ok := s.winningMove(&state, verdict, moves, 0)
		if s.stopped {
			return board.Move{}, 0, ctx.Err()
		}
		if ok {
			return first, moves, nil
		}
	}
	return board.Move{}, 0, nil
}

// Defend finds the move with which the side to move holds out longest, and how
// many moves its opponent then needs to win. That is 0 when it is more than within.
func (s *Searcher) Defend(ctx context.Context, rules board.Rules, state board.State, within int) (best board.Move, moves int, err error) {
	s.prepare(ctx, rules, Settings{})
	s.enforce()
	// Of defences that last as long, the one that looks best is the most natural.
	for _, c := range s.rootChildren(&state) {
		lasts := 0
		for lasts <= within && !s.wins(&state, &c, lasts, 1) {
			lasts++
		}
		if s.stopped {
			return board.Move{}, 0, ctx.Err()
		}
		if lasts > within {
			return c.move, 0, nil
		}
		if lasts > moves {
			best, moves = c.move, lasts
		}
	}
	return best, moves, nil
}

// wins reports whether after c its mover has lost, or loses to so many moves.
func (s *Searcher) wins(state *board.State, c *child, moves, ply int) bool {
	if c.ends != 0 {
		return c.lost()
	}
	if moves <= 1 {
		return moves == 1 && c.verdict.Wins
	}
	next := s.after(state, c.move)
	_, ok := s.winningMove(&next, c.verdict, moves, ply)
	return ok
}

func (s *Searcher) winningMove(state *board.State, verdict eval.Verdict, moves, ply int) (board.Move, bool) {
	if verdict.Wins {
		return s.winningPush(state), true
	}
	if moves == 1 || s.spent() {
		return board.Move{}, false
	}
	f := s.open(state, ply)
	tries := s.candidates(state, verdict.Threatened, ply)
	promote(tries, f.killers[0], f.killers[1])
	for _, m := range tries {
		if c := s.visit(f, state, m); !c.lost() && s.loses(s.after(state, m), c.verdict, moves-1, ply+1) {
			f.remember(m)
			return m, true
		}
	}
	return board.Move{}, false
}

// loses reports whether every move lets the opponent win in so many moves.
func (s *Searcher) loses(state board.State, verdict eval.Verdict, moves, ply int) bool {
	f := s.open(&state, ply)
	tries := s.candidates(&state, verdict.Threatened, ply)
	promote(tries, f.killers[0], f.killers[1])
	for _, m := range tries {
		c := s.visit(f, &state, m)
		// Most defences fall sooner than they must, and a short win is far cheaper to find.
		if early := moves > 2 && s.wins(&state, &c, moves-1, ply+1); !early && !s.wins(&state, &c, moves, ply+1) {
			f.remember(m)
			return false
		}
	}
	return true
}

// winningPush is a push that wins at once, or the zero Move.
func (s *Searcher) winningPush(state *board.State) board.Move {
	var pushes [board.MaxPushes]board.Move
	for _, m := range state.AppendPushes(pushes[:0], &s.rules) {
		if next := *state; next.Play(&s.rules, m) == state.Turn() {
			return m
		}
	}
	return board.Move{}
}
