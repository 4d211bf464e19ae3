package commentary

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"siam/game"
	"siam/game/engine"
)

var games = flag.Int("games", 60, "how many games the claims are checked in")

// referee checks claims by playing moves out. It uses neither Rules.Pushes nor the engine.
type referee struct{ game.Rules }

// winsAt reports whether the side to move has a move that ends the game for a winner.
func (r referee) winsAt(p game.Position, winner game.Side) bool {
	var buffer [200]game.Move
	for _, m := range r.AppendMoves(buffer[:0], p) {
		if m.Action() == game.ActionPush || m.Action() == game.ActionEntryPush {
			if _, outcome, _ := r.Play(p, m); outcome.Over && outcome.Winner == winner {
				return true
			}
		}
	}
	return false
}

// forces reports whether a side wins within n of its own moves, whoever is to move.
func (r referee) forces(p game.Position, side game.Side, n int) bool {
	mine := p.Turn() == side
	if mine {
		if r.winsAt(p, side) {
			return true
		}
		if n--; n == 0 {
			return false
		}
		if n > 1 && r.forces(p, side, n) {
			return true // a shorter win is far quicker to find
		}
	}
	var buffer [200]game.Move
	for _, m := range r.AppendMoves(buffer[:0], p) {
		next, outcome, _ := r.Play(p, m)
		if won := outcome.Over && outcome.Winner == side || !outcome.Over && r.forces(next, side, n); won == mine {
			return mine
		}
	}
	return !mine
}

// passed is the position if the side to move could pass, and the rules a ply later.
func (r referee) passed(p game.Position) (referee, game.Position) {
	if !r.IsBlocked(append(r.Blocked.List(), 0)[0], p.Ply()+1) {
		r.Blocked, r.BlockedPlies = 0, 0
	}
	return r, p.WithTurn(p.Turn().Other())
}

// shove is a push as the rulebook tells it.
type shove struct {
	move            game.Move
	facing          game.Facing
	line            []game.Cell
	strength, rocks int
	nearest         game.Cell
}

func stepFrom(c game.Cell, f game.Facing) game.Cell {
	file, rank := c.File()+[]int{0, 1, 0, -1}[f], c.Rank()+[]int{1, 0, -1, 0}[f]
	if min(file, rank) < 0 || max(file, rank) > 4 {
		return game.Outside
	}
	return game.Cell(5*rank + file)
}

// shoves lists every push that the side to move could write down, legal or not.
func shoves(p game.Position) (all []shove) {
	add := func(text string, pusher, first game.Cell, facing game.Facing) {
		s := shove{facing: facing, strength: 1, nearest: pusher}
		s.move, _ = game.ParseMove(text)
		for c := first; c != game.Outside && p.At(c) != game.Empty; c = stepFrom(c, facing) {
			switch s.line = append(s.line, c); {
			case p.At(c) == game.Rock:
				s.rocks++
			case p.At(c).Facing() == facing:
				s.strength, s.nearest = s.strength+1, c
			case p.At(c).Facing() == facing^2:
				s.strength--
			}
		}
		if len(s.line) > 0 {
			all = append(all, s)
		}
	}
	for c := range game.CellCount {
		if piece := p.At(c); piece.IsAnimal() && piece.Side() == p.Turn() {
			add(c.String()+"x", c, stepFrom(c, piece.Facing()), piece.Facing())
		}
		for f := range game.Facing(4) {
			if stepFrom(c, f^2) == game.Outside {
				add("@"+c.String()+f.String()+"x", game.Outside, c, f)
			}
		}
	}
	return all
}

func (r referee) ends(p game.Position, s shove, winner game.Side) bool {
	_, outcome, _ := r.Play(p, s.move)
	return outcome.Over && outcome.Winner == winner
}

// falls reports whether a claim's push is legal, drops its rock, and wins by its animal.
func (r referee) falls(p game.Position, c *Claim, winner game.Side) bool {
	return p.Turn() == c.Side && slices.ContainsFunc(shoves(p), func(s shove) bool {
		return *c.Fall == Fall{s.move.From(), s.facing, s.nearest} && s.line[len(s.line)-1] == *c.Cell && r.ends(p, s, winner)
	})
}

// changed reports whether one of the opponent's legal pushes was so before a move, and is so after it.
func (r referee) changed(before, after game.Position, was func(referee, game.Position, shove) bool, is func(shove) bool) bool {
	later, passed := r.passed(before)
	return slices.ContainsFunc(shoves(passed), func(s shove) bool {
		_, _, err := later.Play(passed, s.move)
		return err == nil && was(later, passed, s) &&
			slices.ContainsFunc(shoves(after), func(now shove) bool { return now.move == s.move && now.facing == s.facing && is(now) })
	})
}

func (r referee) holds(c *Claim, before game.Position, m game.Move) bool {
	after, outcome, _ := r.Play(before, m)
	mover, opponent := before.Turn(), after.Turn()
	if outcome.Over {
		return c.Side == mover && c.Key == map[bool]Key{true: Won, false: GaveAway}[outcome.Winner == mover]
	}
	later, passed := r.passed(after)
	switch c.Key {
	case CanWin:
		return r.falls(after, c, opponent)
	case Threat:
		return later.falls(passed, c, mover)
	case Unstoppable:
		return later.falls(passed, c, mover) && r.forces(after, mover, 1)
	case Forced:
		return r.forces(after, c.Side, c.In)
	case StillForced:
		return r.forces(after, c.Side, c.In) && r.forces(before, c.Side, horizon-1)
	}
	return c.Side == mover && r.did(c, before, m, after)
}

func (r referee) did(c *Claim, before game.Position, m game.Move, after game.Position) bool {
	mover, opponent := before.Turn(), after.Turn()
	threat := func(r referee, p game.Position, s shove) bool { return r.ends(p, s, opponent) }
	weak := func(s shove) bool { return s.strength < 1 || s.strength < s.rocks }
	safe := !r.winsAt(after, opponent)
	// moved reports whether the move brought a rock to the claim's cell.
	moved := func(from func(game.Cell) bool) bool {
		return after.At(*c.Cell) == game.Rock && slices.ContainsFunc(shoves(before), func(s shove) bool {
			origin := stepFrom(*c.Cell, s.facing^2)
			return s.move == m && slices.Contains(s.line, origin) && before.At(origin) == game.Rock && from(origin)
		})
	}
	switch c.Key {
	case Missed:
		return r.forces(before, mover, c.In) && (c.In == 1 || !r.forces(after, mover, c.In-1))
	case Parried:
		later, passed := r.passed(before)
		return safe && later.winsAt(passed, opponent)
	case MovedRock, MovedPusher:
		later, passed := r.passed(before)
		mine := slices.IndexFunc(shoves(before), func(s shove) bool { return s.move == m })
		return safe && mine >= 0 && slices.ContainsFunc(shoves(passed), func(s shove) bool {
			target := map[Key]game.Cell{MovedRock: s.line[len(s.line)-1], MovedPusher: s.move.From()}[c.Key]
			return threat(later, passed, s) && slices.Contains(shoves(before)[mine].line, target)
		})
	case Blocked:
		return safe && r.changed(before, after, threat, weak)
	case Turned:
		return safe && r.changed(before, after, threat, func(s shove) bool { return r.ends(after, s, mover) && s.nearest == *c.Cell })
	case Held:
		onRock := func(p game.Position, s shove) bool {
			return p.At(*c.Cell) == game.Rock && slices.Contains(s.line, *c.Cell)
		}
		return r.changed(before, after, func(_ referee, p game.Position, s shove) bool { return onRock(p, s) },
			func(s shove) bool { return onRock(after, s) && weak(s) })
	case Ejected:
		return after.Reserve(opponent) == before.Reserve(opponent)+1
	case Edged:
		return c.Cell.IsEdge() && moved(func(from game.Cell) bool { return !from.IsEdge() })
	case Pushed:
		return moved(func(game.Cell) bool { return true })
	}
	return false
}

// randomRules is a preset for half of the games, and any mix for the rest.
func randomRules(random *rand.Rand) game.Rules {
	if presets := game.Presets(); random.IntN(2) == 0 {
		return presets[random.IntN(len(presets))].Rules
	}
	for {
		rules := game.Rules{OneExit: random.IntN(2) == 0, EntryPush: random.IntN(2) == 0}
		for range random.IntN(7) {
			rules.Blocked |= game.CellsOf(game.Cell(random.IntN(int(game.CellCount))))
			rules.BlockedPlies = random.IntN(2) * random.IntN(30)
		}
		if rules.CheckStart(game.Start()) == nil {
			return rules
		}
	}
}

// playOut has two levels of the computer play, with a careless push or move now and then.
func playOut(t testing.TB, random *rand.Rand, rules game.Rules) Game {
	g := Game{Rules: rules, Positions: []game.Position{game.Start()}}
	levels := [2]int{1 + random.IntN(3), 1 + random.IntN(3)}
	for over := false; !over && len(g.Moves) < 80; {
		p := g.Positions[len(g.Moves)]
		m, err := engine.Play(t.Context(), rules, g.Positions, levels[p.Turn()], random.Uint64(), 0)
		if err != nil {
			t.Fatal(err)
		}
		if moves := rules.AppendMoves(nil, p); random.IntN(6) == 0 {
			m = moves[random.IntN(min(len(moves), []int{3, 1000}[random.IntN(2)]))] // pushes come first
		}
		next, outcome, _ := rules.Play(p, m)
		g.Positions, g.Moves, over = append(g.Positions, next), append(g.Moves, m), outcome.Over
	}
	return g
}

// rarest is the move whose claim has been checked least often, give or take a little.
func rarest(random *rand.Rand, rules game.Rules, p game.Position, counts map[Key]int) game.Move {
	moves := rules.AppendMoves(nil, p)
	best, least := moves[random.IntN(len(moves))], math.MaxInt
	for _, m := range moves {
		next, _, _ := rules.Play(p, m)
		for _, remark := range Remarks(Game{Rules: rules, Positions: []game.Position{p, next}, Moves: []game.Move{m}}, 0, nil) {
			for _, claim := range claimsOf(remark) {
				if n := counts[claim.Key] + random.IntN(5); n < least {
					best, least = m, n
				}
			}
		}
	}
	return best
}

func claimsOf(remark Remark) []*Claim {
	return slices.DeleteFunc([]*Claim{remark.Past, remark.Next}, func(c *Claim) bool { return c == nil })
}

// scramble plays a few moves from a crowded board, in search of the rarer claims.
func scramble(random *rand.Rand, rules game.Rules, counts map[Key]int) Game {
	g := Game{Rules: rules}
	for len(g.Positions) == 0 {
		cells := []byte("ooo......................")
		for i := range 9 {
			cells[3+i] = "NESWnesw"[4*(i%2)+random.IntN(4)]
		}
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		p, err := game.ParsePosition(string(bytes.Join(slices.Collect(slices.Chunk(cells, 5)), []byte("/"))) + " e")
		if err == nil && rules.CheckStart(p) == nil {
			g.Positions = append(g.Positions, p)
		}
	}
	for over := false; !over && len(g.Moves) < 8; {
		p := g.Positions[len(g.Moves)]
		m := rarest(random, rules, p, counts)
		next, outcome, _ := rules.Play(p, m)
		g.Positions, g.Moves, over = append(g.Positions, next), append(g.Moves, m), outcome.Over
	}
	return g
}

func TestEveryClaimIsTrue(t *testing.T) {
	counts, moves, spoken := map[Key]int{}, 0, 0
	for seed := range uint64(*games) {
		random := rand.New(rand.NewPCG(seed, 15))
		var g Game
		if rules := randomRules(random); seed%2 == 0 {
			g = playOut(t, random, rules)
		} else {
			g = scramble(random, rules, counts)
		}
		r, said := referee{g.Rules}, map[int]Remark{}
		for _, remark := range Remarks(g, 0, proverFor(t, g.Rules)) {
			said[remark.Moves] = remark
			for _, claim := range claimsOf(remark) {
				if counts[claim.Key]++; !r.holds(claim, g.Positions[remark.Moves-1], g.Moves[remark.Moves-1]) {
					t.Errorf("seed %d, rules %q: %+v is false of %s in %s", seed, g.Rules, claim, g.Moves[remark.Moves-1], g.Positions[remark.Moves-1])
				}
			}
		}
		// Nor is it silent when a rock can fall.
		for n, p := range g.Positions[:len(g.Moves)] {
			if later, passed := r.passed(p); n > 0 && (r.winsAt(p, p.Turn()) || later.winsAt(passed, passed.Turn())) && said[n].Next == nil {
				t.Errorf("seed %d: nothing is said of %s", seed, p)
			}
		}
		moves, spoken = moves+len(g.Moves), spoken+len(said)
	}
	t.Logf("%d games, remarks on %d of %d moves: %v", *games, spoken, moves, counts)
	for _, key := range []Key{Won, GaveAway, Missed, Turned, Blocked, MovedRock, MovedPusher, Parried, Ejected, Edged, Held, Pushed, CanWin, Unstoppable, Threat, Forced, StillForced} {
		if counts[key] == 0 {
			t.Errorf("no game had a claim %q", key)
		}
	}
}

func BenchmarkRemarkOnAMove(b *testing.B) {
	g := playOut(b, rand.New(rand.NewPCG(1, 15)), game.Rules{})
	for b.Loop() {
		Remarks(g, 0, proverFor(b, g.Rules))
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(g.Moves)), "µs/move")
}
