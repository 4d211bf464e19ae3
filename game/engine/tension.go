package engine

import (
	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

// Tension rates from 0 to 1 how much a position is worth watching. It is
// highest when a rock is about to fall, and grows with the rocks at the edge
// and the pushes that are on. It doesn't search.
func Tension(rules game.Rules, p game.Position) float64 {
	core, state := search.RulesOf(rules), board.State(p)
	judge := eval.Tuned().Judge(core)
	if verdict := judge.Verdict(&state); verdict.Wins {
		return 1
	} else if verdict.Threatened {
		return 0.9
	}
	var buffer [2 * board.MaxPushes]board.Move
	pushes := state.AppendPushes(buffer[:0], &core)
	state.SetTurn(state.Turn() ^ 1)
	pushes = state.AppendPushes(pushes, &core)

	share := func(n, of int) float64 { return min(float64(n)/float64(of), 1) }
	return 0.4*share((state.Rocks()&board.Edge).Len(), 2) +
		0.25*share(len(pushes), 4) +
		0.15*share((state.Animals(0)|state.Animals(1)).Len(), 2*board.Herd)
}
