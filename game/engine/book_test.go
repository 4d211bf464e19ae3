package engine_test

import (
	"context"
	"errors"
	"testing"

	"siam/game"
	"siam/game/engine"
)

// reached plays openings, and returns the different positions that they lead to.
func reached(t *testing.T, rules game.Rules, openings [][]game.Move) map[game.Position]bool {
	t.Helper()
	found := map[game.Position]bool{}
	for _, moves := range openings {
		positions, outcome, err := game.Record{Rules: rules, Moves: moves}.Positions()
		if err != nil || outcome.Over || len(moves) != 4 {
			t.Fatalf("%v under %q: %v", moves, rules, err)
		}
		found[positions[len(moves)]] = true
	}
	return found
}

func TestTheBookHasFortyStartsForEachPreset(t *testing.T) {
	for _, name := range []string{"standard", "crosses", "walls", "boxed", "entryPush"} {
		rules, _ := game.ParseRules(name)
		if n := len(reached(t, rules, engine.FairStarts(rules))); n < 40 {
			t.Errorf("%s has %d starts", name, n)
		}
	}
}

func TestTheBookServesOnlyTheRulesThatItWasChosenUnder(t *testing.T) {
	brief := game.Rules{Blocked: game.CellsOf(0, 1, 3, 4), BlockedPlies: 4}
	if n := len(reached(t, brief, engine.FairStarts(brief))); n == 0 || n == len(engine.FairStarts(game.Rules{})) {
		t.Errorf("a block that ends with the opening leaves %d starts", n)
	}
	brief.BlockedPlies++
	if moves, found := engine.FairStart(brief, 1); found {
		t.Errorf("a block that outlasts the opening gets %v", moves)
	}
}

func TestFindingFairStartsStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found, err := engine.FindFairStarts(ctx, game.Rules{OneExit: true}, game.Start()); found != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestFindingFairStarts(t *testing.T) {
	rules := game.Rules{OneExit: true}
	found, err := engine.FindFairStarts(t.Context(), rules, game.Start())
	if err != nil || len(reached(t, rules, found)) == 0 {
		t.Errorf("got %v, %v", found, err)
	}
	// Whatever comes in, the elephants have a push that wins.
	lopsided, _ := game.ParsePosition(".o.o./.N.N./...../.o.../.S... e")
	trapped, _ := game.ParseRules("blocked=b2,c2,d2,a3")
	for start, rules := range map[game.Position]game.Rules{lopsided: {}, game.Start(): trapped} {
		if found, err := engine.FindFairStarts(t.Context(), rules, start); found != nil || err != nil {
			t.Errorf("%s under %q: got %v, %v", start, rules, found, err)
		}
	}
}

func TestAReviewBlamesNobodyForAFairStart(t *testing.T) {
	moves, _ := engine.FairStart(game.Rules{}, 0)
	// By this opinion the elephants' first move throws the game away.
	opinion := func(p game.Position) (engine.Result, error) {
		return engine.Result{Chance: 0.9 - 0.8*float64(min(p.Ply(), 1))}, nil
	}
	for book, want := range map[string]int{"0": 0, "4": -1} {
		report, err := engine.Review(game.Record{Moves: moves, Tags: map[string]string{game.FairStartTag: book}}, opinion)
		if err != nil || report.TurningPoint != want || (report.Plies[0].Judgement == "") != (want < 0) {
			t.Errorf("with a book of %s: %+v, %v", book, report, err)
		}
	}
}
