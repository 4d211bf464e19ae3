package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"siam/game"
	"siam/game/engine"
)

// forces tells by the rules alone whether the side to move wins within n of its moves.
func forces(rules game.Rules, p game.Position, n int) bool {
	return n > 0 && slices.ContainsFunc(rules.AppendMoves(nil, p), func(m game.Move) bool { return forcesBy(rules, p, m, n) })
}

func forcesBy(rules game.Rules, p game.Position, m game.Move, n int) bool {
	next, outcome, _ := rules.Play(p, m)
	if outcome.Over || n == 1 {
		return outcome.Over && outcome.Winner == p.Turn()
	}
	return !slices.ContainsFunc(rules.AppendMoves(nil, next), func(defence game.Move) bool {
		after, outcome, _ := rules.Play(next, defence)
		if outcome.Over {
			return outcome.Winner != p.Turn()
		}
		return !forces(rules, after, n-1)
	})
}

func TestWhatIsSaidOfAWrongMoveIsTrueByTheRules(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[engine.FlawKind]int{}
	for _, puzzle := range engine.Puzzles() {
		if puzzle.WinIn > 3 || puzzle.WinIn == 3 && random.IntN(8) > 0 {
			continue
		}
		rules, solver := puzzle.Rules, puzzle.Position.Turn()
		for _, m := range rules.AppendMoves(nil, puzzle.Position) {
			after, outcome, _ := rules.Play(puzzle.Position, m)
			if !outcome.Over && random.IntN(25) > 0 {
				continue
			}
			answer, err := puzzle.Check(t.Context(), []game.Move{m})
			if err != nil {
				t.Fatal(err)
			}
			seen[answer.Flaw.Kind]++
			passed := func() game.Position {
				return position(t, strings.Fields(after.String())[0]+" "+solver.String())
			}
			var holds bool
			switch in := answer.Flaw.In; answer.Flaw.Kind {
			case "":
				holds = answer.Verdict != engine.Wrong
			case engine.GaveAway:
				holds = outcome.Over && outcome.Winner != solver
			case engine.Loses:
				holds = forcesBy(rules, after, answer.Reply, in) && !forces(rules, after, in-1)
			case engine.Parried:
				holds = in <= answer.Left && forces(rules, passed(), in) && !forces(rules, answer.ReplyPosition, answer.Left)
			case engine.Slow:
				holds = !forces(rules, passed(), answer.Left) && !forces(rules, after, 1)
			}
			if !holds {
				t.Errorf("puzzle %d, %v: %+v is false", puzzle.Number, m, answer)
			}
		}
	}
	for _, kind := range []engine.FlawKind{engine.GaveAway, engine.Loses, engine.Parried, engine.Slow} {
		if seen[kind] == 0 {
			t.Errorf("no move had the flaw %s: %v", kind, seen)
		}
	}
}
