package selfplay

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/search"
)

const (
	// OpeningPlies is the length of every opening. It is even, so that the side
	// which would have begun still does, and it outlasts the crosses' block.
	OpeningPlies = 4
	// judgeLevel is the level of the computer whose games say what is even.
	judgeLevel = 4
	// priorGames is how many games the average of all candidates counts for in
	// the estimate of each. Without it, a book keeps the lucky, and leans as they all do.
	priorGames = 8
)

// Opening is some first moves, and what is known of the games that go on from them.
type Opening struct {
	Moves []game.Move
	// Chance estimates the elephants' score.
	Chance float64

	positions []board.State
	score     Mean
}

// Heat is one step of a Selection: each opening that is left plays some games, and the most even stay.
type Heat struct {
	// Nodes cuts the players' thinking short, unless it is 0. A heat adds to
	// the games of the heats before it for as long as Nodes stays the same.
	Nodes       int64
	Games, Keep int
}

// Selection finds even openings by successive halving: many random ones get a
// cheap look, and ever fewer get more games. No two are mirror images.
type Selection struct {
	Rules game.Rules
	Start game.Position
	// Of Drawn random openings, the Judged that a search of Nodes finds most even go into the Heats.
	Drawn, Judged int
	Nodes         int64
	Heats         []Heat
	Seed          uint64
}

// Run returns the openings that are left, and calls report after the games of
// each. When ctx ends, it returns those that the last whole heat left, if any, along with the error.
func (s Selection) Run(ctx context.Context, report func(heat, done, of int)) ([]Opening, error) {
	random, rules := rand.New(rand.NewPCG(s.Seed, choosing)), search.RulesOf(s.Rules)
	searcher := new(search.Searcher)
	left := keepEven(s.candidates(ctx, random, searcher), s.Judged)
	var chosen []Opening
	var prior float64
	for n, heat := range s.Heats {
		afresh := n == 0 || heat.Nodes != s.Heats[n-1].Nodes
		var all Mean
		for i := range left {
			if afresh {
				left[i].score = Mean{}
			}
			for range heat.Games {
				left[i].score.add(judgedGame(ctx, searcher, rules, left[i].positions, heat.Nodes, random))
			}
			all.add(left[i].score.Value())
			report(n+1, i+1, len(left))
		}
		if err := ctx.Err(); err != nil {
			return chosen, err
		}
		if afresh {
			prior = all.Value()
		}
		for i, o := range left {
			left[i].Chance = (o.score.sum + priorGames*prior) / (o.score.n + priorGames)
		}
		left = keepEven(left, heat.Keep)
		chosen = slices.Clone(left)
	}
	return chosen, nil
}

// The streams of random numbers. They differ, so no seed tests a book on the games that chose it.
const (
	choosing = iota
	trying
)

// judgedGame returns the elephants' points in one game of the computer against itself.
func judgedGame(ctx context.Context, searcher *search.Searcher, rules board.Rules, from []board.State, nodes int64, random *rand.Rand) float64 {
	_, winner := playOut(ctx, rules, slices.Clip(from), func(positions []board.State) board.Move {
		return searcher.Play(ctx, rules, positions, judgeLevel, search.Settings{Nodes: nodes, Seed: random.Uint64()})
	})
	return points(winner, int(game.Elephants))
}

// keepEven keeps n openings that are near even, from either side in turn so that together they are even too.
func keepEven(openings []Opening, n int) []Opening {
	slices.SortStableFunc(openings, func(a, b Opening) int { return cmp.Compare(math.Abs(a.Chance-0.5), math.Abs(b.Chance-0.5)) })
	var kept []Opening
	for lean := 0.0; len(kept) < n && len(openings) > 0; {
		i := max(slices.IndexFunc(openings, func(o Opening) bool { return (o.Chance-0.5)*lean <= 0 }), 0)
		lean += openings[i].Chance - 0.5
		kept = append(kept, openings[i])
		openings = slices.Delete(openings, i, i+1)
	}
	return kept
}

// Trial measures openings on games that had no part in choosing them.
type Trial struct {
	Rules    game.Rules
	Openings [][]game.Move // each from the usual start
	Games    int           // from each opening
	Seed     uint64
}

// Run returns the elephants' score over all games and from each opening, and calls report after each opening.
func (t Trial) Run(ctx context.Context, report func(all Mean, done int)) (all Mean, each []Mean, err error) {
	random, searcher := rand.New(rand.NewPCG(t.Seed, trying)), new(search.Searcher)
	for _, moves := range t.Openings {
		positions, _, err := game.Record{Rules: t.Rules, Start: game.Start(), Moves: moves}.Positions()
		if err != nil {
			return all, each, err
		}
		var from []board.State
		for _, p := range positions {
			from = append(from, board.State(p))
		}
		var score Mean
		for range t.Games {
			got := judgedGame(ctx, searcher, search.RulesOf(t.Rules), from, 0, random)
			score.add(got)
			all.add(got)
		}
		if err := ctx.Err(); err != nil {
			return all, each, err
		}
		each = append(each, score)
		report(all, len(each))
	}
	return all, each, nil
}

// Spread estimates the standard deviation of the true scores behind some
// means, by taking from their variance what the luck of so few games explains.
func Spread(means []Mean) float64 {
	var values Mean
	var luck float64
	for _, m := range means {
		values.add(m.Value())
		luck += m.variance() / m.n / float64(len(means))
	}
	return math.Sqrt(max(values.variance()-luck, 0))
}

func (m Mean) variance() float64 { return (m.squares - m.sum*m.Value()) / max(m.n-1, 1) }
