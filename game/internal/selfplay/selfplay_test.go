package selfplay

import (
	"context"
	"math"
	"testing"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

func run(t *testing.T, m Match) Tally {
	t.Helper()
	tally, err := m.Run(t.Context(), func(Tally) {})
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestEqualPlayersSplitEveryPair(t *testing.T) {
	player := Searching(search.Settings{Depth: 2})
	tally := run(t, Match{Players: [2]Player{player, player}, Pairs: 10, Opening: 4})
	if tally.Games() != 20 || tally.Wins != tally.Losses || tally.First.Value() != 0.5 {
		t.Errorf("got %+v", tally)
	}
}

func TestMargin(t *testing.T) {
	var coin Mean
	for i := range 98 {
		coin.add(float64(i % 2))
	}
	if math.Abs(coin.Margin()-0.098) > 1e-9 || coin.String() != "50.0% ± 9.8" {
		t.Errorf("got %v", coin)
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	// The top level's whole budget would take minutes.
	limits := search.Settings{Nodes: 150_000}
	below := Player(Random)
	for level, pairs := range []int{1: 20, 2: 20, 3: 20, 4: 10, 5: 4} {
		if level == 0 {
			continue
		}
		player := AtLevel(level, limits)
		if tally := run(t, Match{Players: [2]Player{player, below}, Pairs: pairs, Opening: 2}); tally.First.Value() < 0.7 {
			t.Errorf("level %d scores %v", level, tally.First)
		}
		below = player
	}
}

func TestTheEngineBeatsPlainMinimaxUnderEveryPreset(t *testing.T) {
	for _, preset := range game.Presets() {
		players := [2]Player{Searching(search.Settings{Nodes: 10_000}), Minimax(3)}
		if tally := run(t, Match{Players: players, Rules: search.RulesOf(preset.Rules), Pairs: 3, Opening: 2}); tally.Wins < 5 {
			t.Errorf("%s: %+v", preset.Name, tally)
		}
	}
}

// turtle never pushes. It answers a threat if it can, and otherwise marks time.
func turtle(_ context.Context, rules board.Rules, positions []board.State, _ uint64) board.Move {
	state := positions[len(positions)-1]
	moves, judge := state.AppendQuiet(nil, &rules), eval.Tuned().Judge(rules)
	for _, m := range moves {
		if next := state; next.Play(&rules, m) == board.NoWinner && !judge.Verdict(&next).Wins {
			return m
		}
	}
	return moves[0]
}

func TestTheEngineMakesProgressAgainstAPassiveOpponent(t *testing.T) {
	for _, preset := range game.Presets() {
		players := [2]Player{Searching(search.Settings{Nodes: 10_000}), turtle}
		tally := run(t, Match{Players: players, Rules: search.RulesOf(preset.Rules), Pairs: 3, Opening: 2})
		if tally.Wins != 6 || tally.Plies > 6*30 {
			t.Errorf("%s: %+v", preset.Name, tally)
		}
	}
}

func TestTuningLearnsFromNothing(t *testing.T) {
	weights := new(eval.Weights)
	untuned := eval.NewModel(weights)
	tuning := Tuning{Rounds: 3, Positions: 5000, Nodes: 100, Rate: 0.05}
	if err := tuning.Run(t.Context(), weights, func(Round) error { return nil }); err != nil {
		t.Fatal(err)
	}
	var players [2]Player
	for i, model := range []*eval.Model{eval.NewModel(weights), untuned} {
		players[i] = Searching(search.Settings{Depth: 2, Noise: 8, Model: model})
	}
	if tally := run(t, Match{Players: players, Pairs: 20, Opening: 2}); tally.First.Value() < 0.75 {
		t.Errorf("the tuned weights score %v", tally.First)
	}
}
