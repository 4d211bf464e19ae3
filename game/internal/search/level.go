package search

import (
	"context"

	"siam/game/internal/board"
	"siam/game/internal/eval"
)

// Levels is how many levels of play there are.
const Levels = 5

// levels is the search of each level from 2 up. A node budget makes a level
// as strong on a slow machine as on a fast one, and noise varies its games.
var levels = [Levels + 1]Settings{
	2: {Depth: 1, Noise: 3 * eval.Scale / 4, Without: Extension},
	3: {Depth: 2, Noise: eval.Scale / 3},
	4: {Nodes: 20_000, Noise: eval.Scale / 4},
	5: {Nodes: 10_000_000, Noise: eval.Scale / 32},
}

// Play chooses a move at a level from 1 to Levels. Of limits it heeds the
// Seed, and the Time and Nodes where they are less than the level's own.
func (s *Searcher) Play(ctx context.Context, rules board.Rules, positions []board.State, level int, limits Settings) board.Move {
	settings := levels[level]
	settings.Seed, settings.Time, settings.Clock = limits.Seed, limits.Time, limits.Clock
	if limits.Nodes > 0 && (settings.Nodes == 0 || limits.Nodes < settings.Nodes) {
		settings.Nodes = limits.Nodes
	}
	if level > 1 {
		return s.Search(ctx, rules, positions, settings).Move
	}
	settings.Noise = noviceNoise
	s.prepare(ctx, rules, settings)
	return s.novice(&positions[len(positions)-1])
}

const noviceNoise = 12

// novice plays as a newcomer does. It walks up to a rock and pushes it, and
// never asks what the opponent is about to do.
func (s *Searcher) novice(state *board.State) board.Move {
	var best board.Move
	most := -infinite
	for _, c := range s.rootChildren(state) {
		next := s.after(state, c.move)
		worth := eagerness(&next, state.Turn(), s.rules.BlockedAt(next.Ply())) + s.noise(c.move)
		if c.ends != 0 {
			worth = int(c.guess())
		} else if next.Rocks() != state.Rocks() {
			worth += 30
		}
		if worth > most {
			best, most = c.move, worth
		}
	}
	return best
}

// eagerness counts how near the animals of side are to the rocks, and how many are set to push one.
func eagerness(state *board.State, side int, blocked board.Set) (worth int) {
	own, beside := state.Animals(side), state.Rocks().Around()
	worth = 4*own.Len() + 4*(own&beside.Around()).Len() + 8*(own&beside).Len()
	for ; own != 0; own &= own - 1 {
		facing := state.FacingAt(own.First())
		if line := state.LineAhead(own.First(), facing); line&state.Rocks() != 0 && state.Yields(line, facing, blocked) {
			worth += 16
		}
	}
	return worth
}
