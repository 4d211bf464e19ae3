package progress

import (
	"cmp"
	"math"
	"slices"
	"time"

	"siam/game/engine"
)

// The rating is Elo's, against puzzles whose own ratings are fixed.
const (
	firstRating = 1000
	ratingStep  = 60  // the most that one puzzle moves it
	perMove     = 300 // what each further move of its solution adds to a puzzle
)

func ratingOf(puzzle engine.Puzzle) float64 { return float64(firstRating + perMove*(puzzle.WinIn-2)) }

// Rating follows from the first try at each puzzle, in the order that they were made.
func (p *Progress) Rating() int {
	first := func(puzzle engine.Puzzle) Try { return p.Tasks[Puzzle(puzzle.Number)].First }
	tried := slices.DeleteFunc(engine.Puzzles(), func(puzzle engine.Puzzle) bool { return first(puzzle).At == 0 })
	slices.SortStableFunc(tried, func(a, b engine.Puzzle) int { return cmp.Compare(first(a).At, first(b).At) })
	rating := float64(firstRating)
	for _, puzzle := range tried {
		if first(puzzle).Mark == Clean {
			rating += ratingStep / (1 + math.Pow(10, (rating-ratingOf(puzzle))/400))
		} else {
			rating -= ratingStep / (1 + math.Pow(10, (ratingOf(puzzle)-rating)/400))
		}
	}
	return int(math.Round(rating))
}

// NextPuzzle chooses the puzzle to follow the one numbered after, if any: the missed one that
// has waited longest, or else the next new one of those nearest the rating. Someone
// who skips a puzzle gets a new one, or they would go to and fro between two.
func (p *Progress) NextPuzzle(after int, now time.Time) int {
	all, rating := engine.Puzzles(), float64(p.Rating())
	after = min(max(after, 0), len(all))
	mark := p.Tasks[Puzzle(after)].Last.Mark
	skipping := after > 0 && mark != Clean && (mark != Missed || p.Due(Puzzle(after), now))
	rank := func(puzzle engine.Puzzle) []float64 {
		task := Puzzle(puzzle.Number)
		switch tries := p.Tasks[task]; {
		case puzzle.Number == after:
			return []float64{4}
		case !skipping && p.Due(task, now):
			return []float64{0, float64(tries.Last.At)}
		case tries == Tries{}:
			return []float64{1, math.Abs(ratingOf(puzzle) - rating)}
		case tries.Last.Mark == Helped || tries.Last.Mark == Missed:
			return []float64{2}
		}
		return []float64{3}
	}
	return slices.MinFunc(slices.Concat(all[after:], all[:after]), func(a, b engine.Puzzle) int { return slices.Compare(rank(a), rank(b)) }).Number
}
