package search

import (
	"context"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/sample"
)

var opening = []board.State{board.State(game.Start())}

// plainWins and plainLoses define a forced win, by the rules alone.
func plainWins(r *board.Rules, s board.State, moves int) bool {
	return moves > 0 && slices.ContainsFunc(s.AppendMoves(nil, r), func(m board.Move) bool {
		next := s
		winner := next.Play(r, m)
		return winner == s.Turn() || winner == board.NoWinner && moves > 1 && plainLoses(r, next, moves-1)
	})
}

func plainLoses(r *board.Rules, s board.State, moves int) bool {
	return !slices.ContainsFunc(s.AppendMoves(nil, r), func(m board.Move) bool {
		next := s
		winner := next.Play(r, m)
		return winner == s.Turn() || winner == board.NoWinner && !plainWins(r, next, moves)
	})
}

func TestTheProverAgreesWithThePlainDefinition(t *testing.T) {
	s, lengths := new(Searcher), map[int]int{}
	for r, p := range sample.Games(400) {
		rules, state := RulesOf(r), board.State(p)
		first, moves, err := s.Prove(t.Context(), rules, state, 3)
		if lengths[moves]++; err != nil || plainWins(&rules, state, 2) != (moves == 1 || moves == 2) {
			t.Fatalf("%v under %q: a win in %d, %v", p, r, moves, err)
		}
		// The plain search is slow, so it follows only a few of the longer wins.
		if moves == 2 || moves == 3 && lengths[3] <= 3 {
			if state.Play(&rules, first); !plainLoses(&rules, state, moves-1) {
				t.Fatalf("%v under %q: %v doesn't win in %d", p, r, game.Move(first), moves)
			}
			if _, lasts, _ := s.Defend(t.Context(), rules, state, 3); lasts != moves-1 {
				t.Fatalf("%v under %q: the defence lasts %d moves of %d", p, r, lasts, moves)
			}
		}
	}
	if lengths[2] < 10 || lengths[3] < 3 {
		t.Errorf("too few wins were met: %v", lengths)
	}
}

func TestSearchTakesTheShortestWinAndClaimsNoFalseOne(t *testing.T) {
	s := new(Searcher)
	for r, p := range sample.Games(300) {
		rules, state := RulesOf(r), board.State(p)
		_, shortest, _ := s.Prove(t.Context(), rules, state, 3)
		settings := Settings{Nodes: 20_000, Noise: 500}
		if shortest > 0 {
			settings.Nodes = 2_000_000
		}
		result := s.Search(t.Context(), rules, []board.State{state}, settings)
		claimed := WinIn(result.Score)
		if claimed != shortest && (shortest > 0 || claimed > 0 && claimed <= 3) {
			t.Fatalf("%v under %q: a win in %d, want %d", p, r, claimed, shortest)
		}
		if claimed < 0 && claimed >= -3 {
			if _, lasts, _ := s.Defend(t.Context(), rules, state, -claimed); lasts == 0 {
				t.Fatalf("%v under %q is not lost in %d", p, r, -claimed)
			}
		}
		if state.Play(&rules, result.Move) == board.NoWinner && shortest > 0 {
			if _, lasts, _ := s.Defend(t.Context(), rules, state, shortest-1); lasts == 0 {
				t.Fatalf("%v under %q: %v lets the win slip", p, r, game.Move(result.Move))
			}
		}
	}
}

func TestEveryLevelAndBudgetGivesALegalMove(t *testing.T) {
	s := new(Searcher)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for r, p := range sample.Games(200) {
		rules, states := RulesOf(r), []board.State{board.State(p)}
		moves := []board.Move{
			s.Search(ended, rules, states, Settings{}).Move,
			s.Search(t.Context(), rules, states, Settings{Time: time.Nanosecond}).Move,
		}
		for level := 1; level <= Levels; level++ {
			moves = append(moves, s.Play(t.Context(), rules, states, level, Settings{Nodes: int64(1 + p.Ply()*100)}))
		}
		for i, m := range moves {
			if _, _, err := r.Play(p, game.Move(m)); err != nil {
				t.Fatalf("%v under %q, player %d: %v", p, r, i, err)
			}
		}
	}
}

func TestANodeBudgetDecidesTheResult(t *testing.T) {
	const budget = 50_000
	used := new(Searcher)
	for r, p := range sample.Games(20) {
		search := func(s *Searcher) Result {
			return s.Search(t.Context(), RulesOf(r), []board.State{board.State(p)}, Settings{Nodes: budget})
		}
		if got, want := search(used), search(new(Searcher)); got != want || got.Nodes > budget+budget/100 {
			t.Fatalf("%v under %q: %+v, then %+v", p, r, want, got)
		}
	}
}

func TestSearchStopsByItsClock(t *testing.T) {
	var now time.Duration
	tick := func() time.Duration { now += time.Millisecond; return now }
	result := new(Searcher).Search(t.Context(), board.Rules{}, opening, Settings{Time: 20 * time.Millisecond, Clock: tick})
	if now != 21*time.Millisecond || result.Depth < 3 {
		t.Errorf("stopped at %v with %+v", now, result)
	}
}

func TestSearchAvoidsAnEarlierPosition(t *testing.T) {
	s, rules := new(Searcher), board.Rules{}
	settings := Settings{Depth: 2}
	favourite := s.Search(t.Context(), rules, opening, settings).Move
	seen := opening[0]
	seen.Play(&rules, favourite)
	filler := board.State{}
	if again := s.Search(t.Context(), rules, []board.State{seen, filler, filler, opening[0]}, settings).Move; again == favourite {
		t.Errorf("%v is played although it repeats", game.Move(again))
	}
}

func TestLevelOneOverlooksAThreatThatLevelTwoParries(t *testing.T) {
	p, _ := game.ParsePosition("...../..S../..eno/.o.../.N... e")
	s, rules := new(Searcher), board.Rules{}
	for level, want := range map[int]bool{1: true, 2: false} {
		state := board.State(p)
		state.Play(&rules, s.Play(t.Context(), rules, []board.State{state}, level, Settings{}))
		if got := plainWins(&rules, state, 1); got != want {
			t.Errorf("after level %d moves, the rhinos can win: %v", level, got)
		}
	}
}

func TestSearchAllocatesNothing(t *testing.T) {
	s, ctx := new(Searcher), t.Context()
	if n := testing.AllocsPerRun(2, func() { s.Search(ctx, board.Rules{}, opening, Settings{Nodes: 50_000}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkSearch searches the opening and three crowded positions from self-play.
func BenchmarkSearch(b *testing.B) {
	s, games := new(Searcher), [][]board.State{opening}
	for _, text := range []string{"..s../..s../.ooo./..N../.N... e", "..sw./.Sos./.oNo./.nN../...N. r", "...s./.Eoow/.so../.NNn./..... e"} {
		p, err := game.ParsePosition(text)
		if err != nil {
			b.Fatal(err)
		}
		games = append(games, []board.State{board.State(p)})
	}
	s.Search(b.Context(), board.Rules{}, opening, Settings{Depth: 1}) // builds the tables
	b.ReportAllocs()
	var nodes int64
	for b.Loop() {
		for _, states := range games {
			nodes += s.Search(b.Context(), board.Rules{}, states, Settings{Nodes: 2_000_000}).Nodes
		}
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
}
