package selfplay

import (
	"context"
	"math/rand/v2"
	"slices"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

// candidates draws different openings, each with the Chance that a search gives it.
func (s Selection) candidates(ctx context.Context, random *rand.Rand, searcher *search.Searcher) []Opening {
	var found []Opening
	rules, seen := search.RulesOf(s.Rules), map[[game.CellCount]byte]bool{}
	for i := 0; i < s.Drawn && ctx.Err() == nil; i++ {
		o, ok := randomOpening(random, rules, board.State(s.Start))
		if !ok {
			continue
		}
		last := o.positions[OpeningPlies]
		shape := shapeOf(game.Position(last))
		if seen[shape] {
			continue
		}
		seen[shape] = true
		score := searcher.Search(ctx, rules, o.positions, search.Settings{Nodes: s.Nodes}).Score
		if search.WinIn(score) != 0 {
			continue
		}
		if game.Side(last.Turn()) == game.Rhinos {
			score = -score
		}
		o.Chance = eval.Chance(score)
		found = append(found, o)
	}
	return found
}

// randomOpening brings animals in, facing the board, as people do. Where none can come in, it makes any move.
// It fails if a rock falls.
func randomOpening(random *rand.Rand, rules board.Rules, state board.State) (Opening, bool) {
	o := Opening{positions: []board.State{state}}
	for range OpeningPlies {
		moves := state.AppendMoves(nil, &rules)
		if entries := slices.DeleteFunc(slices.Clone(moves), func(m board.Move) bool {
			return m.Action() != board.Enter || board.Only(m.To()).Toward(m.Facing()) == 0
		}); len(entries) > 0 {
			moves = entries
		}
		move := moves[random.IntN(len(moves))]
		if state.Play(&rules, move) != board.NoWinner {
			return o, false
		}
		o.Moves, o.positions = append(o.Moves, game.Move(move)), append(o.positions, state)
	}
	return o, true
}

// shapeOf is the same for a board and its mirror images, left to right and top to bottom.
func shapeOf(p game.Position) [game.CellCount]byte {
	var images [4][game.CellCount]byte
	for i := range images {
		for cell := range game.CellCount {
			piece, file, rank := p.At(cell), cell.File(), cell.Rank()
			flipFiles, flipRanks := i&1 != 0, i&2 != 0
			if flipFiles {
				file = 4 - file
			}
			if flipRanks {
				rank = 4 - rank
			}
			if across := piece.Facing()&1 != 0; piece.IsAnimal() && (across && flipFiles || !across && flipRanks) {
				piece = game.Animal(piece.Side(), piece.Facing()^2)
			}
			images[i][5*rank+file] = piece.Letter()
		}
	}
	return slices.MinFunc(images[:], func(a, b [game.CellCount]byte) int { return slices.Compare(a[:], b[:]) })
}
