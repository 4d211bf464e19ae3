package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"siam/game"
	"siam/game/engine"
)

func position(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := game.ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func ExampleSearch() {
	p, _ := game.ParsePosition("...../.o.../.N.../...../..... e")
	result, _ := engine.Search(context.Background(), game.Rules{}, []game.Position{p}, engine.Limits{Nodes: 10_000})
	fmt.Println(result.Best)
	// Output: b3x
}

func TestScoresAreForTheElephants(t *testing.T) {
	for text, want := range map[string]string{
		"...Eo/...../...../...../..... e": "d5x 1 10000 {e 1}",
		"...eo/...../...../...../..... r": "d5x 0 -10000 {r 1}",
		"...eo/...../...../...../ow... e": " 0 -10000 {r 1}",
	} {
		r, err := engine.Search(t.Context(), game.Rules{}, []game.Position{position(t, text)}, engine.Limits{Depth: 4})
		if err != nil || r.Win == nil || r.Line[0] != r.Best {
			t.Fatalf("%s: %+v, %v", text, r, err)
		}
		if got := fmt.Sprint(r.Best, r.Chance, r.Score, *r.Win); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %s", text, got)
		}
	}
	ahead := position(t, "...../...../.ooo./.NNN./..... r")
	if r, _ := engine.Search(t.Context(), game.Rules{}, []game.Position{ahead}, engine.Limits{Depth: 2}); r.Chance < 0.7 || r.Score < 80 {
		t.Errorf("three moves ahead, the elephants get %+v", r)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	start := []game.Position{game.Start()}
	_, noRock := engine.Search(t.Context(), game.Rules{}, []game.Position{{}}, engine.Limits{})
	_, noPosition := engine.Search(t.Context(), game.Rules{}, nil, engine.Limits{})
	_, walledRock := engine.Play(t.Context(), game.Rules{Blocked: game.CellsOf(12)}, start, 1, 0, 0)
	_, noLevel := engine.Play(t.Context(), game.Rules{}, start, engine.Levels+1, 0, 0)
	for want, err := range map[string]error{"three rocks": noRock, "no position": noPosition, "c3": walledRock, "1 to 5": noLevel} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTensionRisesAsARockNearsItsFall(t *testing.T) {
	last := -1.0
	for _, text := range []string{
		"...../...../.ooo./...../..... e", "...../...s./.ooo./.N.../..... e", ".o.../...s./..oo./.N.../..... e",
		".o.../.N.s./..oo./...../..... r", ".o.../.N.s./..oo./...../..... e",
	} {
		tension := engine.Tension(game.Rules{}, position(t, text))
		if tension <= last || tension > 1 {
			t.Errorf("%s: %v after %v", text, tension, last)
		}
		last = tension
	}
}

func TestReviewFindsTheMoveThatLost(t *testing.T) {
	// The rhinos stand to win the rock, but turn away from it and let the elephants have theirs.
	record, err := game.ReadRecord(strings.NewReader(`[Position "...eo/...../...../...../oW... r"] d5N b1x`))
	if err != nil {
		t.Fatal(err)
	}
	report, err := engine.Review(record, func(p game.Position) (engine.Result, error) {
		return engine.Search(t.Context(), record.Rules, []game.Position{p}, engine.Limits{Nodes: 10_000})
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, ply := range report.Plies {
		got = append(got, fmt.Sprintf("%v/%v/%v/%v", ply.Played, ply.Best, ply.Chance, ply.Judgement))
	}
	if want := "[d5N/d5x/0/blunder b1x/b1x/1/ //1/]"; fmt.Sprint(got) != want || report.TurningPoint != 0 {
		t.Errorf("got %v, turning at %d", got, report.TurningPoint)
	}
}

func TestTheTurningPointIsTheMistakeThatWasNotForgiven(t *testing.T) {
	record, err := game.ReadRecord(strings.NewReader("@a1N @a2N @a3N @a4N @a5N @e1N"))
	if err != nil {
		t.Fatal(err)
	}
	for want, chances := range map[int][]float64{
		4:  {0.5, 0.1, 0.6, 0.6, 0.6, 0.4, 0.3},
		3:  {0.5, 0.5, 0.55, 0.55, 0.65, 0.65, 0.7},
		-1: {0.5, 0.5, 0.5, 0.5, 0.51, 0.5, 0.5},
	} {
		report, err := engine.Review(record, func(p game.Position) (engine.Result, error) {
			return engine.Result{Chance: chances[p.Ply()]}, nil
		})
		if err != nil || report.TurningPoint != want || want >= 0 && report.Plies[want].Judgement != engine.Mistake {
			t.Errorf("%v: %+v, %v", chances, report, err)
		}
	}
}
