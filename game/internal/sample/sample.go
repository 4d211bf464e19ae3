// Package sample makes random rules and positions for property tests. They
// are seeded, so a failure comes back on every run.
package sample

import (
	"iter"
	"math/rand/v2"

	"siam/game"
	"siam/game/internal/board"
)

// Games yields n positions, from bare to crowded, each with rules that it can be played under.
func Games(n int) iter.Seq2[game.Rules, game.Position] {
	return func(yield func(game.Rules, game.Position) bool) {
		random := rand.New(rand.NewPCG(5, 25))
		for range n {
			if !yield(draw(random)) {
				return
			}
		}
	}
}

func draw(random *rand.Rand) (game.Rules, game.Position) {
	cells := random.Perm(board.Cells)
	take := func() (cell int) {
		cell, cells = cells[0], cells[1:]
		return cell
	}
	rules := game.Rules{OneExit: random.IntN(2) == 0, EntryPush: random.IntN(2) == 0}
	if random.IntN(2) == 0 {
		for range 1 + random.IntN(game.MaxBlocked) {
			rules.Blocked |= game.CellsOf(game.Cell(take()))
		}
		rules.BlockedPlies = random.IntN(2) * random.IntN(8)
	}

	var s board.State
	for range min(1+random.IntN(5), 3) {
		s.PutRock(take())
	}
	for side := range 2 {
		for range min(random.IntN(board.Herd+3), board.Herd) {
			s.PutAnimal(take(), side, random.IntN(4))
		}
		if rules.OneExit && random.IntN(2) == 0 {
			s.SetWithdrawn(side)
		}
	}
	s.SetTurn(random.IntN(2))
	s.SetPly(random.IntN(8))
	return rules, game.Position(s)
}
