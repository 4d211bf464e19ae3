package engine_test

import (
	"flag"
	"testing"

	"siam/game"
	"siam/game/engine"
)

var reviewedGames = flag.Int("reviewed-games", 24, "how many games' reviews to check against the rules")

func TestTheTurningPointDependsOnTheResult(t *testing.T) {
	// The rhinos err at ply 1, and the elephants' lead may be gone by the end.
	record := game.Record{Moves: moves(t, "@a1N", "@a2N", "@a3N", "@a4N")}
	for _, c := range []struct {
		result game.Result
		last   float64
		want   int
	}{
		{game.Unfinished, 0.8, 1}, {game.ElephantsWin, 0.8, 1}, {game.RhinosWin, 0.8, -1}, {game.Drawn, 0.8, -1},
		{game.ElephantsWin, 0.55, -1}, {game.RhinosWin, 0.45, -1}, {game.RhinosWin, 0.3, 2},
	} {
		record.Result = c.result
		report, err := engine.Review(record, func(p game.Position) (engine.Result, error) {
			return engine.Result{Chance: []float64{0.5, 0.5, 0.8, c.last, c.last}[p.Ply()]}, nil
		})
		if err != nil || report.TurningPoint != c.want {
			t.Errorf("%+v: turning at %d, %v", c, report.TurningPoint, err)
		}
	}
}

// weakGame is a game between the two lowest levels, which make mistakes.
func weakGame(t *testing.T, rules game.Rules, seed uint64) game.Record {
	t.Helper()
	record, positions := game.Record{Rules: rules}, []game.Position{game.Start()}
	for len(record.Moves) < 80 && record.Result == game.Unfinished {
		m, err := engine.Play(t.Context(), rules, positions, 1+len(positions)%2, seed, 0)
		if err != nil {
			t.Fatal(err)
		}
		next, outcome, _ := rules.Play(positions[len(positions)-1], m)
		if record.Moves, positions = append(record.Moves, m), append(positions, next); outcome.Over {
			record.Result = game.WinFor(outcome.Winner)
		}
	}
	return record
}

func TestWhatAReviewSaysIsTrueByTheRules(t *testing.T) {
	presets, wins, turns := game.Presets(), 0, 0
	for seed := range *reviewedGames {
		rules := presets[seed%len(presets)].Rules
		record := weakGame(t, rules, uint64(seed))
		report, err := engine.Review(record, func(p game.Position) (engine.Result, error) {
			return engine.Search(t.Context(), rules, []game.Position{p}, engine.Limits{Nodes: 5000})
		})
		if err != nil {
			t.Fatal(err)
		}
		if i := report.TurningPoint; i >= 0 {
			if turns++; record.Result == game.WinFor(report.Plies[i].Position.Turn()) {
				t.Errorf("game %d: the turning point is a move of the winner's", seed)
			}
		}
		for i, ply := range report.Plies[:len(record.Moves)] {
			if _, _, err := rules.Play(ply.Position, ply.Best); err != nil || ply.Judgement != "" && ply.Best == ply.Played {
				t.Errorf("game %d, ply %d: %v is no better move than %v: %v", seed, i, ply.Best, ply.Played, err)
			}
			if forces(rules, ply.Position, 1) && !forcesBy(rules, ply.Position, ply.Best, 1) {
				t.Errorf("game %d, ply %d: %v misses a win in one", seed, i, ply.Best)
			}
			if ply.Win == nil || ply.Win.In > 4 {
				continue
			}
			wins++
			if proved, err := engine.Prove(t.Context(), rules, ply.Position, ply.Win.In+1, ply.Win.In); err != nil || proved == nil || proved.Side != ply.Win.Side || proved.In > ply.Win.In {
				t.Errorf("game %d, %v: %+v is claimed, and %+v proved: %v", seed, ply.Position, ply.Win, proved, err)
			}
		}
	}
	if wins == 0 || turns == 0 {
		t.Errorf("only %d forced wins and %d turning points were checked", wins, turns)
	}
}
