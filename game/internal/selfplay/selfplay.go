// Package selfplay has the engine play itself: to measure one setting against
// another, to learn the weights of the evaluation, and to find puzzles. It
// serves the offline commands, on one thread, and a seed decides every game.
package selfplay

import (
	"context"
	"math/rand/v2"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/search"
)

// drawPly is the ply at which a game of self-play is called a draw.
const drawPly = 300

// Player chooses a move in the last of a game's positions.
type Player func(ctx context.Context, rules board.Rules, positions []board.State, seed uint64) board.Move

// Searching is the player that searches with these settings.
func Searching(settings search.Settings) Player {
	searcher := new(search.Searcher)
	return func(ctx context.Context, rules board.Rules, positions []board.State, seed uint64) board.Move {
		settings.Seed = seed
		return searcher.Search(ctx, rules, positions, settings).Move
	}
}

// opening is the start and some random moves, none of which drops a rock.
func opening(random *rand.Rand, rules board.Rules, plies int) []board.State {
	positions := []board.State{board.State(game.Start())}
	for len(positions) <= plies {
		next := positions[len(positions)-1]
		if next.Play(&rules, randomMove(random, rules, &next)) == board.NoWinner {
			positions = append(positions, next)
		}
	}
	return positions
}

func randomMove(random *rand.Rand, rules board.Rules, state *board.State) board.Move {
	var buffer [board.MaxMoves]board.Move
	moves := state.AppendMoves(buffer[:0], &rules)
	return moves[random.IntN(len(moves))]
}

// playOut goes on from positions until a rock falls, the game is a draw or ctx
// ends. It returns every position but the one after the fall.
func playOut(ctx context.Context, rules board.Rules, positions []board.State, choose func([]board.State) board.Move) ([]board.State, int) {
	for ctx.Err() == nil {
		next := positions[len(positions)-1]
		if next.Ply() >= drawPly {
			break
		}
		if winner := next.Play(&rules, choose(positions)); winner != board.NoWinner {
			return positions, winner
		}
		positions = append(positions, next)
	}
	return positions, board.NoWinner
}
