package selfplay

import (
	"context"
	"math/rand/v2"

	"siam/game/internal/board"
	"siam/game/internal/search"
)

// AtLevel is the player of one of the computer's levels.
func AtLevel(level int, limits search.Settings) Player {
	searcher := new(search.Searcher)
	return func(ctx context.Context, rules board.Rules, positions []board.State, seed uint64) board.Move {
		limits.Seed = seed
		return searcher.Play(ctx, rules, positions, level, limits)
	}
}

// Random is the player that makes any legal move.
func Random(_ context.Context, rules board.Rules, positions []board.State, seed uint64) board.Move {
	return randomMove(rand.New(rand.NewPCG(seed, 0)), rules, &positions[len(positions)-1])
}

// Minimax is a yardstick that shares nothing with the engine but the rules.
// It looks at every line to a fixed depth, and picks at random among the best.
func Minimax(depth int) Player {
	return func(_ context.Context, rules board.Rules, positions []board.State, seed uint64) board.Move {
		state := positions[len(positions)-1]
		moves := state.AppendMoves(nil, &rules)
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		best, most := moves[0], -search.Win
		for _, m := range moves {
			if worth := minimax(&rules, state, m, depth, most, search.Win); worth > most {
				best, most = m, worth
			}
		}
		return best
	}
}

// minimax is the worth of m to its mover. Alpha and beta save time, and change no result.
func minimax(rules *board.Rules, state board.State, m board.Move, depth, alpha, beta int) int {
	const won = 1000
	mover := state.Turn()
	switch winner := state.Play(rules, m); {
	case winner == mover:
		return won + depth
	case winner != board.NoWinner:
		return -won - depth
	case depth <= 1:
		return claims(&state, mover)
	}
	var replies [board.MaxMoves]board.Move
	for _, reply := range state.AppendMoves(replies[:0], rules) {
		if beta = min(beta, -minimax(rules, state, reply, depth-1, -beta, -alpha)); beta <= alpha {
			break
		}
	}
	return beta
}

// claims counts, for each rock and each way that it could be pushed, how near
// it is to that edge and who would win it there.
func claims(state *board.State, side int) (worth int) {
	for rocks := state.Rocks(); rocks != 0; rocks &= rocks - 1 {
		for facing := range 4 {
			winner, nearest := state.Claim(state.LineAhead(rocks.First(), facing^2), facing)
			if nearest == board.Outside {
				continue
			}
			nearness := 16
			for ahead := board.Only(rocks.First()).Toward(facing); ahead != 0; ahead = ahead.Toward(facing) {
				nearness /= 2
			}
			if winner != side {
				nearness = -nearness
			}
			worth += nearness
		}
	}
	return worth
}
