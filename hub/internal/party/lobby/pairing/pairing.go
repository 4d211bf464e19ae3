// Package pairing is the arithmetic of who meets whom: the rounds of a round
// robin and the draw of a knockout. A player is a number from 0, their place
// in the draw. It knows nothing of guests, games or time.
package pairing

import (
	"cmp"
	"slices"
)

// Pair is two players. The first has the elephants.
type Pair [2]int

// Bye stands in the draw where there is no player.
const Bye = -1

// Draw returns the first round of a knockout of n players, read two places at
// a time. Its length is a power of two. Byes go to the first players, never
// meet each other, and are spread evenly over the halves and quarters.
func Draw(n int) []int {
	places := []int{0, 1}
	for len(places) < n {
		wider := make([]int, 0, 2*len(places))
		for _, p := range places {
			wider = append(wider, p, 2*len(places)-1-p)
		}
		places = wider
	}
	for i, p := range places {
		if p >= n {
			places[i] = Bye
		}
	}
	return places
}

// Rounds returns how many rounds n players need for each to meet every other.
func Rounds(n int) int { return n - 1 + n%2 }

// Circle returns one round, counted from 0, of a round robin of n players.
// When n is odd, each player is left out of exactly one round.
func Circle(n, round int) []Pair {
	ring := Rounds(n)
	var pairs []Pair
	for a := range ring {
		switch b := ((round-a)%ring + ring) % ring; {
		case a < b:
			pairs = append(pairs, seat(a, b))
		case a == b && ring < n:
			pairs = append(pairs, seat(a, ring))
		}
	}
	return pairs
}

// seat gives the sides by parity, so that over a whole round robin nobody has
// one side more than once more than the other, in whatever order it is played.
func seat(a, b int) Pair {
	if (a+b)%2 == 1 {
		return Pair{min(a, b), max(a, b)}
	}
	return Pair{max(a, b), min(a, b)}
}

// CatchUp returns a round for a round robin that has left its schedule because
// players came, went or sat out. owed says whether two have yet to meet.
// Those with most games to play are paired first, so a bye falls to someone
// who is ahead, and no two who could play each other are both left out.
func CatchUp(players []int, owed func(a, b int) bool) []Pair {
	games := make(map[int]int, len(players))
	for _, a := range players {
		for _, b := range players {
			if a != b && owed(a, b) {
				games[a]++
			}
		}
	}
	waiting := slices.Clone(players)
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(games[b], games[a]) })

	var pairs []Pair
	var spare []int
	for len(waiting) > 0 {
		a := waiting[0]
		waiting = waiting[1:]
		if i := slices.IndexFunc(waiting, func(b int) bool { return owed(a, b) }); i >= 0 {
			pairs = append(pairs, seat(a, waiting[i]))
			waiting = slices.Delete(waiting, i, i+1)
		} else {
			spare = append(spare, a)
		}
	}
	return fitIn(pairs, spare, owed)
}

// fitIn seats spare players two at a time, by splitting a pair between them.
func fitIn(pairs []Pair, spare []int, owed func(a, b int) bool) []Pair {
	seated := make(map[int]bool, len(spare))
	for _, a := range spare {
		for _, b := range spare {
			if a == b || seated[a] || seated[b] {
				continue
			}
			if i := slices.IndexFunc(pairs, func(p Pair) bool { return owed(a, p[0]) && owed(b, p[1]) }); i >= 0 {
				pairs = append(pairs, seat(b, pairs[i][1]))
				pairs[i] = seat(a, pairs[i][0])
				seated[a], seated[b] = true, true
			}
		}
	}
	return pairs
}
