package pairing

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// MaxLean is how many more games a player of a Swiss may have on one side than on the other.
const MaxLean = 2

// Record is what a Swiss knows of a player.
type Record struct {
	Player int
	Points float64
	Met    map[int]int // how often they were paired with each player
	Byes   int
	Lean   int // games with the elephants, less games with the rhinos
	Last   int // their side when they were last paired: 1 for the elephants, -1 for the rhinos, or 0
}

// claim measures how much a player is owed the elephants. The last side only settles ties.
func (r Record) claim() int { return -2*r.Lean - r.Last }

// rounds returns how many rounds the player has had a part in.
func (r Record) rounds() int {
	n := r.Byes
	for _, times := range r.Met {
		n += times
	}
	return n
}

// Swiss pairs a round, leaders first, and returns who is left out of an odd number, or Bye.
// games is how many each pair plays, and more says that another round will follow.
//
// Its rules, each giving way only to those before it: the bye goes to one of those with
// fewest; sides stay within MaxLean; two who have met don't meet again; the next round can
// keep these rules too; each player, from the top down, meets the nearest in points.
func Swiss(records []Record, games int, more bool) (pairs []Pair, bye int) {
	f := newField(records, games)
	partners := f.arrange()
	// A small field can paint itself into a corner: after three rounds, six players may
	// be two sets of three who have met all of the other set. Parting one pair avoids it.
	if more && f.keepsRules(partners) && !f.canGoOn(partners) {
		for a := len(partners) - 1; a >= 0; a-- {
			if b := partners[a]; a > b {
				if other := f.without(a, b).arrange(); other[a] != b && f.keepsRules(other) && f.canGoOn(other) {
					return f.round(other)
				}
			}
		}
	}
	return f.round(partners)
}

// What pairing two costs, beyond one for each time that they have met.
const (
	breaksSides = 1 << 10
	forbidden   = 1 << 20
)

// field is the players as the vertices of a graph, by points. With an odd
// number there is one vertex more, whose partner has the bye.
type field struct {
	players []Record
	games   int
	cost    [][]int
}

func newField(records []Record, games int) field {
	f := field{players: slices.Clone(records), games: games, cost: make([][]int, len(records)+len(records)%2)}
	slices.SortStableFunc(f.players, func(a, b Record) int { return cmp.Compare(b.Points, a.Points) })
	for v := range f.cost {
		f.cost[v] = make([]int, len(f.cost))
	}
	fewestByes := math.MaxInt
	for _, p := range f.players {
		fewestByes = min(fewestByes, p.Byes)
	}
	for a, p := range f.players {
		for b := a + 1; b < len(f.cost); b++ {
			if !f.isBye(b) {
				f.cost[a][b] = meetingCost(p, f.players[b])
			} else if p.Byes > fewestByes {
				f.cost[a][b] = forbidden
			}
			f.cost[b][a] = f.cost[a][b]
		}
	}
	return f
}

func meetingCost(a, b Record) int {
	if min(a.Lean, b.Lean) >= MaxLean || max(a.Lean, b.Lean) <= -MaxLean {
		return breaksSides + a.Met[b.Player]
	}
	return a.Met[b.Player]
}

func (f field) isBye(v int) bool { return v == len(f.players) }

// without returns the field in which two vertices are paired only as a last resort.
func (f field) without(a, b int) field {
	f.cost = slices.Clone(f.cost)
	f.cost[a], f.cost[b] = slices.Clone(f.cost[a]), slices.Clone(f.cost[b])
	f.cost[a][b], f.cost[b][a] = breaksSides, breaksSides
	return f
}

func (f field) keepsRules(partners []int) bool {
	for a, b := range partners {
		if f.cost[a][b] > 0 {
			return false
		}
	}
	return true
}

// cheapest pairs everyone, and takes a dearer kind of pair only when the cheaper kinds can't do it.
func (f field) cheapest() []int {
	limit := 0
	m := newMatching(len(f.cost), func(a, b int) bool { return f.cost[a][b] <= limit })
	for !m.fill() {
		next := forbidden
		for _, cost := range slices.Concat(f.cost...) {
			if cost > limit {
				next = min(next, cost)
			}
		}
		limit = next
	}
	return m.partner
}

// arrange returns each vertex's partner. The bye, then each player from the top, takes
// their first choice among those that still leave a partner for everyone else.
func (f field) arrange() []int {
	first, settled := f.cheapest(), make([]bool, len(f.cost))
	m := matching{slices.Clone(first), func(a, b int) bool {
		return !settled[a] && !settled[b] && (f.cost[a][b] == 0 || first[a] == b)
	}}
	settle := func(a, b int) bool {
		before := slices.Clone(m.partner)
		settled[a], settled[b] = true, true
		if before[a] == b {
			return true
		}
		m.partner[before[a]], m.partner[before[b]] = nobody, nobody
		m.pair(a, b)
		if m.augment(before[a]) {
			return true
		}
		settled[a], settled[b], m.partner = false, false, before
		return false
	}
	for i := range f.cost {
		a := (i + len(f.players)) % len(f.cost)
		if settled[a] {
			continue
		}
		for _, b := range f.choices(a, m.joined) {
			if settle(a, b) {
				break
			}
		}
	}
	return m.partner
}

// choices returns the partners that a vertex may have, best first. The bye looks from
// the bottom up, and passes over a late comer, who came to play.
func (f field) choices(a int, joined func(a, b int) bool) []int {
	var open []int
	distance := make([]float64, len(f.players))
	for b, other := range f.players {
		if b == a || !joined(a, b) {
			continue
		}
		open = append(open, b)
		if f.isBye(a) {
			distance[b] = -float64(other.rounds()*len(f.players) + b)
			continue
		}
		distance[b] = math.Abs(f.players[a].Points - other.Points)
		if f.players[a].claim()*other.claim() > 0 {
			distance[b] += 0.25 // both are owed the same side, which weighs less than any gap in points
		}
	}
	slices.SortStableFunc(open, func(x, y int) int { return cmp.Compare(distance[x], distance[y]) })
	return open
}

// seats returns two vertices, elephants first.
func (f field) seats(a, b int) Pair {
	switch cmp.Or(cmp.Compare(f.players[b].Lean, f.players[a].Lean), cmp.Compare(f.players[a].claim(), f.players[b].claim())) {
	case 1:
		return Pair{a, b}
	case -1:
		return Pair{b, a}
	}
	if min(a, b)/2%2 == 0 {
		return Pair{min(a, b), max(a, b)}
	}
	return Pair{max(a, b), min(a, b)}
}

func (f field) round(partners []int) (pairs []Pair, bye int) {
	bye = Bye
	for a, b := range partners {
		if f.isBye(b) {
			bye = f.players[a].Player
		} else if a < b {
			seats := f.seats(a, b)
			pairs = append(pairs, Pair{f.players[seats[0]].Player, f.players[seats[1]].Player})
		}
	}
	return pairs, bye
}

// canGoOn reports whether the round after this one could keep every rule.
func (f field) canGoOn(partners []int) bool {
	after := slices.Clone(f.players)
	for a := range after {
		p, b := &after[a], partners[a]
		if f.isBye(b) {
			p.Byes++
			continue
		}
		p.Met = map[int]int{f.players[b].Player: 1}
		maps.Copy(p.Met, f.players[a].Met)
		if f.seats(a, b)[0] == a {
			p.Lean += f.games % 2
		} else {
			p.Lean -= f.games % 2
		}
	}
	next := newField(after, f.games)
	return newMatching(len(next.cost), func(a, b int) bool { return next.cost[a][b] == 0 }).fill()
}
