package game_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"siam/game"
	"siam/game/internal/sample"
)

// played maps each legal move to the position after it, followed by any winner.
func played(t *testing.T, r game.Rules, p game.Position) map[string]string {
	t.Helper()
	results := map[string]string{}
	for _, m := range r.AppendMoves(nil, p) {
		next, outcome, err := r.Play(p, m)
		if _, twice := results[m.String()]; err != nil || twice {
			t.Fatalf("%v under %q lists %v twice, or wrongly: %v", p, r, m, err)
		}
		results[m.String()] = next.String()
		if outcome.Over {
			results[m.String()] += " " + outcome.Winner.String()
		}
	}
	return results
}

func TestMovesAgreeWithTheOracle(t *testing.T) {
	for r, p := range sample.Games(500) {
		want := map[string]string{}
		for m, next := range newOracle(r, p.String()).moves() {
			want[m] = next.String()
		}
		if got := played(t, r, p); !maps.Equal(got, want) || len(got) == 0 || r.Perft(p, 1) != uint64(len(want)) {
			t.Fatalf("%v under %q:\n got %v\nwant %v", p, r, got, want)
		}
	}
}

func TestPerftAgreesWithTheOracle(t *testing.T) {
	for r, p := range sample.Games(12) {
		if got, want := r.Perft(p, 2), newOracle(r, p.String()).perft(2); got != want {
			t.Errorf("%v under %q: %d, want %d", p, r, got, want)
		}
	}
}

// everyMove lists all that is well formed.
func everyMove(t *testing.T) (moves []game.Move) {
	for c := range game.CellCount {
		moves = append(moves, move(t, c.String()+"x"), move(t, c.String()+"@"))
		for _, facing := range []string{"N", "E", "S", "W"} {
			moves = append(moves, move(t, c.String()+facing), move(t, "@"+c.String()+facing), move(t, "@"+c.String()+facing+"x"))
			for to := range game.CellCount {
				moves = append(moves, move(t, c.String()+to.String()+facing))
			}
		}
	}
	return moves
}

func TestPlayRefusesAllThatIsNotListed(t *testing.T) {
	all := append(everyMove(t), game.Move{})
	for r, p := range sample.Games(60) {
		legal := r.AppendMoves(nil, p)
		for _, m := range all {
			if next, _, err := r.Play(p, m); (err == nil) != slices.Contains(legal, m) || err != nil && next != p {
				t.Fatalf("%v under %q: %v gives %v, %v", p, r, m, next, err)
			}
		}
	}
}

func TestPiecesAreConserved(t *testing.T) {
	count := func(p game.Position, letters string) (n int) {
		for c := range game.CellCount {
			n += strings.Count(letters, p.At(c).String())
		}
		return n
	}
	for r, p := range sample.Games(300) {
		for _, m := range r.AppendMoves(nil, p) {
			next, outcome, _ := r.Play(p, m)
			fallen := count(p, "o") - count(next, "o")
			if outcome.Over != (fallen == 1) || fallen < 0 || fallen > 1 ||
				count(next, "NESW")+next.Reserve(game.Elephants) != 5 || count(next, "nesw")+next.Reserve(game.Rhinos) != 5 {
				t.Fatalf("%v under %q: %v gives %v", p, r, m, next)
			}
		}
	}
}

// A quarter turn and a mirror generate all eight symmetries of the board.
func TestTheBoardHasItsSymmetries(t *testing.T) {
	for _, symmetry := range []struct {
		cell    func(game.Cell) game.Cell
		facings *strings.Replacer
	}{
		{func(c game.Cell) game.Cell { return game.Cell(5*(4-c.File()) + c.Rank()) }, strings.NewReplacer(strings.Split("NEESSWWNneesswwn", "")...)},
		{func(c game.Cell) game.Cell { return game.Cell(5*c.Rank() + 4 - c.File()) }, strings.NewReplacer(strings.Split("EWWEewwe", "")...)},
	} {
		image := func(position string) string {
			text := []byte(position)
			index := func(c game.Cell) int { return 6*(4-c.Rank()) + c.File() }
			for c := range game.CellCount {
				text[index(symmetry.cell(c))] = symmetry.facings.Replace(position[index(c):][:1])[0]
			}
			return string(text)
		}
		for r, p := range sample.Games(200) {
			turned := r
			turned.Blocked = 0
			for _, c := range r.Blocked.List() {
				turned.Blocked |= game.CellsOf(symmetry.cell(c))
			}
			var want []string
			for _, result := range played(t, r, p) {
				want = append(want, image(result))
			}
			slices.Sort(want)
			if got := slices.Sorted(maps.Values(played(t, turned, position(t, image(p.String()))))); !slices.Equal(got, want) {
				t.Fatalf("%v under %q:\n got %v\nwant %v", p, r, got, want)
			}
		}
	}
}

func TestTextRoundTrips(t *testing.T) {
	for _, m := range everyMove(t) {
		if move(t, strings.ToLower(m.String())) != m {
			t.Errorf("%v is read back as another move", m)
		}
	}
	for r, p := range sample.Games(300) {
		record := game.Record{Rules: r, Start: p}
		for next, outcome := p, (game.Outcome{}); len(record.Moves) < 30 && !outcome.Over; {
			moves := r.AppendMoves(nil, next)
			record.Moves = append(record.Moves, moves[next.Ply()*31%len(moves)])
			next, outcome, _ = r.Play(next, record.Moves[len(record.Moves)-1])
		}
		got, err := game.ReadRecord(strings.NewReader(record.String()))
		if err != nil || got.Rules != r || got.Start != p || !slices.Equal(got.Moves, record.Moves) {
			t.Fatalf("%s\nis read back as\n%s\n%v", record, got, err)
		}
	}
}

func TestPushesExplainWhatPlayDoes(t *testing.T) {
	for r, p := range sample.Games(1000) {
		legal := 0
		for _, push := range r.Pushes(p) {
			_, outcome, err := r.Play(p, push.Move)
			strength := 1
			for _, piece := range push.Line {
				strength += piece.Weight
			}
			if (err == nil) != (push.Fault == nil) || outcome != push.Outcome || strength != push.Strength {
				t.Fatalf("%v under %q: %+v, but playing gives %+v, %v", p, r, push, outcome, err)
			}
			if err == nil {
				legal++
			}
		}
		quiet := func(m game.Move) bool { return !strings.HasSuffix(m.String(), "x") }
		if want := len(slices.DeleteFunc(r.AppendMoves(nil, p), quiet)); legal != want {
			t.Fatalf("%v under %q: %d legal pushes are explained, of %d", p, r, legal, want)
		}
	}
}

func TestMovingAllocatesNothing(t *testing.T) {
	r, p := rules(t, "boxed"), position(t, "..s../.Eo../.noo./..W../..... e - 9")
	moves := make([]game.Move, 0, 200)
	allocations := testing.AllocsPerRun(10, func() {
		for _, m := range r.AppendMoves(moves, p) {
			_, _, _ = r.Play(p, m)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
