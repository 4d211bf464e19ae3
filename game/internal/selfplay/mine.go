package selfplay

import (
	"context"
	"math/rand/v2"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

// Mining looks for puzzles in games between fallible players.
type Mining struct {
	Rules game.Rules
	// WinIn is the length of the puzzles, in moves of the winner.
	WinIn, Count int
	Seed         uint64
	// Fits, if set, is asked about every position, and alone decides which are kept.
	// WinIn then only says how far the players look.
	Fits func(game.Position) bool
}

// Run calls found with each puzzle. It takes at most one from a game, and no two alike.
func (m Mining) Run(ctx context.Context, found func(game.Position) error) error {
	random, rules := rand.New(rand.NewPCG(m.Seed, uint64(m.WinIn))), search.RulesOf(m.Rules)
	searcher, seen := new(search.Searcher), map[board.State]bool{}
	for len(seen) < m.Count {
		var candidates []board.State
		playOut(ctx, rules, opening(random, rules, 4), func(positions []board.State) board.Move {
			// Only a search that looks far enough can tell where a proof is worth trying.
			settings := search.Settings{Depth: 2*m.WinIn - 2, Nodes: 30_000, Noise: eval.Scale, Seed: random.Uint64()}
			result := searcher.Search(ctx, rules, positions, settings)
			if m.Fits != nil || search.WinIn(result.Score) == m.WinIn {
				candidates = append(candidates, positions[len(positions)-1])
			}
			return result.Move
		})
		for _, state := range candidates {
			if rules.BlockedPlies == 0 {
				state.SetPly(state.Turn())
			}
			if seen[state] || !m.isPuzzle(ctx, searcher, state) {
				continue
			}
			seen[state] = true
			if err := found(game.Position(state)); err != nil {
				return err
			}
			break
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// isPuzzle proves that the shortest win has the right length, and that there
// is something to find: at most two first moves win, and pushing on won't do.
func (m Mining) isPuzzle(ctx context.Context, searcher *search.Searcher, state board.State) bool {
	if m.Fits != nil {
		return m.Fits(game.Position(state))
	}
	rules := search.RulesOf(m.Rules)
	if _, moves, err := searcher.Prove(ctx, rules, state, m.WinIn); err != nil || moves != m.WinIn {
		return false
	}
	solutions := 0
	for _, first := range state.AppendMoves(nil, &rules) {
		next := state
		if next.Play(&rules, first) != board.NoWinner {
			continue
		}
		reply, lasts, err := searcher.Defend(ctx, rules, next, m.WinIn-1)
		if err != nil {
			return false
		}
		if lasts == 0 {
			continue
		}
		next.Play(&rules, reply)
		second, _, _ := searcher.Prove(ctx, rules, next, lasts)
		if solutions++; solutions > 2 || first.Pushes() && second.Pushes() {
			return false
		}
	}
	return true
}
