//go:build shared

package engine_test

import (
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/game/internal/testset"
)

type tactic struct {
	Rules    game.Rules
	Position game.Position
	Task     string
	Answers  []game.Move
}

func solveTactics(t testing.TB, limits engine.Limits) {
	for _, c := range testset.Read[tactic](t, "tactics.jsonl") {
		result, err := engine.Search(t.Context(), c.Rules, []game.Position{c.Position}, limits)
		if err != nil || !slices.Contains(c.Answers, result.Best) {
			t.Errorf("%s in %v under %q: %+v, %v; want one of %v", c.Task, c.Position, c.Rules, result, err, c.Answers)
		}
	}
}

func TestTactics(t *testing.T) { solveTactics(t, engine.Limits{Nodes: 200_000}) }

// BenchmarkTactics fails unless each is solved in 200 ms.
func BenchmarkTactics(b *testing.B) {
	for b.Loop() {
		solveTactics(b, engine.Limits{Time: 200 * time.Millisecond})
	}
}
