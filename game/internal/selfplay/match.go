package selfplay

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"siam/game/internal/board"
)

// Match has two players play pairs of games. The games of a pair share a
// random opening and swap the sides.
type Match struct {
	Players [2]Player
	Rules   board.Rules
	Pairs   int
	// Opening is how many random plies start each pair.
	Opening int
	Seed    uint64
}

// Tally is the standing of a match.
type Tally struct {
	// Wins, Draws and Losses are the first player's.
	Wins, Draws, Losses int
	// First is that player's score, by pairs: their two games are not independent.
	First Mean
	// Elephants is the score of whoever had the elephants, also by pairs.
	Elephants Mean
	Plies     int
}

// Games is how many games have been played.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Run plays the match, and calls report after each pair. When ctx ends, it
// returns the pairs that were finished along with the error.
func (m Match) Run(ctx context.Context, report func(Tally)) (Tally, error) {
	var tally Tally
	for pair := range m.Pairs {
		random := rand.New(rand.NewPCG(m.Seed, uint64(pair)))
		start := opening(random, m.Rules, m.Opening)
		next := tally
		var first, elephants float64
		for side := range 2 {
			positions, winner := playOut(ctx, m.Rules, start, func(positions []board.State) board.Move {
				return m.Players[positions[len(positions)-1].Turn()^side](ctx, m.Rules, positions, random.Uint64())
			})
			next.count(winner, side)
			next.Plies += min(len(positions), drawPly)
			first += points(winner, side) / 2
			elephants += points(winner, 0) / 2
		}
		if err := ctx.Err(); err != nil {
			return tally, err
		}
		next.First.add(first)
		next.Elephants.add(elephants)
		tally = next
		report(tally)
	}
	return tally, nil
}

func (t *Tally) count(winner, side int) {
	switch winner {
	case side:
		t.Wins++
	case board.NoWinner:
		t.Draws++
	default:
		t.Losses++
	}
}

func points(winner, side int) float64 {
	switch winner {
	case side:
		return 1
	case board.NoWinner:
		return 0.5
	}
	return 0
}

// Mean is an average of scores from 0 to 1.
type Mean struct{ n, sum, squares float64 }

func (m *Mean) add(score float64) { m.n, m.sum, m.squares = m.n+1, m.sum+score, m.squares+score*score }

// Value is the average.
func (m Mean) Value() float64 { return m.sum / max(m.n, 1) }

// Margin is half the width of the 95% confidence interval. One imagined win
// and one loss keep a short or one-sided match from claiming certainty.
func (m Mean) Margin() float64 {
	m.add(0)
	m.add(1)
	return 1.96 * math.Sqrt((m.squares/m.n-m.Value()*m.Value())/m.n)
}

// String is the mean and its margin, as in "61.5% ± 4.2".
func (m Mean) String() string { return fmt.Sprintf("%.1f%% ± %.1f", 100*m.Value(), 100*m.Margin()) }
