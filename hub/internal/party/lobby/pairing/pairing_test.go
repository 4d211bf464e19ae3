package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func sorted(p Pair) Pair { return Pair{min(p[0], p[1]), max(p[0], p[1])} }

func TestCircleMeetsEveryoneOnceWithFairSidesAndByes(t *testing.T) {
	for n := 2; n <= 64; n++ {
		met := map[Pair]bool{}
		balance, byes := make([]int, n), make([]int, n)
		for round := range Rounds(n) {
			playing := map[int]bool{}
			for _, p := range Circle(n, round) {
				if met[sorted(p)] || playing[p[0]] || playing[p[1]] {
					t.Fatalf("%d players, round %d: %v repeats", n, round, p)
				}
				met[sorted(p)], playing[p[0]], playing[p[1]] = true, true, true
				balance[p[0]]++
				balance[p[1]]--
			}
			for p := range n {
				if !playing[p] {
					byes[p]++
				}
			}
		}
		if len(met) != n*(n-1)/2 {
			t.Errorf("%d players: %d games", n, len(met))
		}
		if slices.Min(balance) < -1 || slices.Max(balance) > 1 {
			t.Errorf("%d players: sides are off by %v", n, balance)
		}
		if slices.Min(byes) != n%2 || slices.Max(byes) != n%2 {
			t.Errorf("%d players: byes are %v", n, byes)
		}
	}
}

func TestCatchUpWastesFewRounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 2; n <= 40; n++ {
		met := map[Pair]bool{}
		early := random.IntN(n/2 + 1)
		for round := range early {
			for _, p := range Circle(n, round) {
				met[sorted(p)] = true
			}
		}
		// One more player arrives, and owes everyone a game.
		players, rounds := random.Perm(n+1), 0
		for ; len(met) < n*(n+1)/2; rounds++ {
			pairs := CatchUp(players, func(a, b int) bool { return !met[sorted(Pair{a, b})] })
			if len(pairs) == 0 {
				t.Fatalf("%d players: stuck with %d games played", n, len(met))
			}
			playing := map[int]bool{}
			for _, p := range pairs {
				if p[0] == p[1] || met[sorted(p)] || playing[p[0]] || playing[p[1]] {
					t.Fatalf("%d players: %v repeats", n, p)
				}
				met[sorted(p)], playing[p[0]], playing[p[1]] = true, true, true
			}
		}
		if rounds > n+3 {
			t.Errorf("%d players: %d rounds, where the late comer needs %d", n, rounds, n)
		}
	}
}

func TestDrawSpreadsByes(t *testing.T) {
	for n := 2; n <= 64; n++ {
		places := Draw(n)
		players := slices.DeleteFunc(slices.Clone(places), func(p int) bool { return p == Bye })
		slices.Sort(players)
		if len(slices.Compact(players)) != n || len(places) >= 2*n {
			t.Fatalf("%d players: %v", n, places)
		}
		for size := 2; size < len(places); size *= 2 {
			var counts []int
			for part := range slices.Chunk(places, size) {
				counts = append(counts, len(slices.DeleteFunc(slices.Clone(part), func(p int) bool { return p == Bye })))
			}
			if slices.Min(counts) == 0 || slices.Max(counts)-slices.Min(counts) > 1 {
				t.Errorf("%d players: parts of %d hold %v", n, size, counts)
			}
		}
	}
}
