package pairing

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
)

var swissSeeds = flag.Int("seeds", 20, "how many Swiss tournaments of each small size to play")

// canPairOff tries every way to pair some vertices off.
func canPairOff(vertices []int, joined func(a, b int) bool) bool {
	for i := 1; i < len(vertices); i++ {
		if joined(vertices[0], vertices[i]) && canPairOff(slices.Concat(vertices[1:i], vertices[i+1:]), joined) {
			return true
		}
	}
	return len(vertices) == 0
}

func upTo(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}

func TestAMatchingPairsEveryoneWheneverThatCanBeDone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 100 * *swissSeeds {
		var edges [14][14]bool
		n := 2 + 2*random.IntN(7)
		for range n + random.IntN(n) {
			a, b := random.IntN(n), random.IntN(n)
			edges[a][b], edges[b][a] = true, true
		}
		joined := func(a, b int) bool { return edges[a][b] }
		m := newMatching(n, joined)
		if got := m.fill(); got != canPairOff(upTo(n), joined) {
			t.Fatalf("got %v for %v", got, edges)
		}
		for a, b := range m.partner {
			if b != nobody && (a == b || m.partner[b] != a || !joined(a, b)) {
				t.Fatalf("%d is paired with %d in %v", a, b, edges)
			}
		}
	}
}

// swissRun is a Swiss of one game a round, with random results.
type swissRun struct {
	t       *testing.T
	random  *rand.Rand
	records []Record
}

func newSwissRun(t *testing.T, n, seed int) swissRun {
	s := swissRun{t, rand.New(rand.NewPCG(uint64(seed), uint64(n))), make([]Record, n)}
	for i := range s.records {
		s.records[i] = Record{Player: i, Met: map[int]int{}}
	}
	return s
}

// couldKeep reports whether some round gives the bye to one with fewest, and has only pairs that pass a test.
func (s swissRun) couldKeep(players []int, passes func(a, b Record) bool) bool {
	if len(players)%2 == 1 {
		players = append([]int{Bye}, players...)
	}
	return canPairOff(players, func(a, b int) bool {
		if a == Bye {
			return s.hasFewestByes(b, players[1:])
		}
		return passes(s.records[a], s.records[b])
	})
}

func (s swissRun) hasFewestByes(player int, players []int) bool {
	return !slices.ContainsFunc(players, func(p int) bool { return s.records[p].Byes < s.records[player].Byes })
}

// play pairs some players for a round, holds it to the rules, and returns how many pairings were repeats.
func (s swissRun) play(players []int, more bool) (repeats int) {
	var records []Record
	for _, p := range players {
		records = append(records, s.records[p])
	}
	pairs, bye := Swiss(records, 1, more)
	suits := func(e, r Record) bool { return e.Lean < MaxLean && r.Lean > -MaxLean }
	canSeat := func(a, b Record) bool { return suits(a, b) || suits(b, a) }
	var seen []int
	for _, p := range pairs {
		e, r := s.records[p[0]], s.records[p[1]]
		if !suits(e, r) && s.couldKeep(players, canSeat) {
			s.t.Fatalf("%v takes a side too far: %+v", p, records)
		}
		if e.Met[r.Player] > 0 {
			repeats++
		}
		seen = append(seen, p[:]...)
	}
	if repeats > 0 && s.couldKeep(players, func(a, b Record) bool { return a.Met[b.Player] == 0 && canSeat(a, b) }) {
		s.t.Fatalf("%v has a needless repeat: %+v", pairs, records)
	}
	if bye != Bye {
		if seen = append(seen, bye); !s.hasFewestByes(bye, players) {
			s.t.Fatalf("%d has a bye too many: %+v", bye, records)
		}
		s.records[bye].Byes++
		s.records[bye].Points++
	}
	if slices.Sort(seen); !slices.Equal(seen, players) {
		s.t.Fatalf("%v and %d are no round for %v", pairs, bye, players)
	}
	for _, p := range pairs {
		score := []float64{1, 1, 0.5, 0, 0}[s.random.IntN(5)]
		for side, player := range p {
			r := &s.records[player]
			r.Last = 1 - 2*side
			r.Lean += r.Last
			r.Points += []float64{score, 1 - score}[side]
			r.Met[p[1-side]]++
		}
	}
	return repeats
}

func TestASwissKeepsItsRulesAsPlayersComeAndGo(t *testing.T) {
	for n := 4; n <= 10; n++ {
		for seed := range *swissSeeds {
			s := newSwissRun(t, n, seed)
			for round := range n + 3 {
				if players := slices.DeleteFunc(upTo(n), func(int) bool { return s.random.IntN(8) < seed%3 }); len(players) > 1 {
					s.play(players, round < n+2)
				}
			}
		}
	}
}

func TestASwissWithAFullFieldRepeatsNothing(t *testing.T) {
	play := func(n, rounds, seed int) {
		s := newSwissRun(t, n, seed)
		for round := range rounds {
			if s.play(upTo(n), round+1 < rounds) > 0 {
				t.Errorf("%d players, seed %d: a repeat in round %d", n, seed, round+1)
			}
		}
		for _, r := range s.records {
			if max(r.Lean, -r.Lean) > MaxLean {
				t.Errorf("%d players, seed %d: %+v", n, seed, r)
			}
		}
	}
	for n := 4; n <= 12; n++ {
		for seed := range *swissSeeds {
			play(n, min(Rounds(n), 6), seed)
		}
	}
	play(199, 9, 1)
	play(200, 9, 1)
}

func TestASwissPairsTheNearestInPointsAndGivesTheLastTheBye(t *testing.T) {
	pairs, bye := Swiss([]Record{{Player: 1, Points: 1}, {Player: 2, Points: 3, Lean: 1}, {Player: 3}, {Player: 4, Points: 2}, {Player: 5, Points: 1, Lean: -1}}, 1, false)
	if want := []Pair{{4, 2}, {5, 1}}; bye != 3 || !slices.Equal(pairs, want) {
		t.Errorf("got %v and a bye for %d, want %v and 3", pairs, bye, want)
	}
}

func BenchmarkASwissOf200(b *testing.B) {
	for b.Loop() {
		s := newSwissRun(nil, 200, 1)
		for range 8 {
			s.play(upTo(200), true)
		}
	}
}
