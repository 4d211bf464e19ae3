package drill_test

import (
	"errors"
	"testing"

	"siam/game"
	"siam/game/drill"
	"siam/game/engine"
)

var rules game.Rules

// forces tries every move and every defence, and shares nothing with the engine's search.
func forces(p game.Position, within int) bool {
	for _, m := range rules.AppendMoves(nil, p) {
		if within == 1 && m.Action() != game.ActionPush {
			continue
		}
		next, outcome, _ := rules.Play(p, m)
		if outcome.Over && outcome.Winner == p.Turn() || !outcome.Over && within > 1 && !holds(next, within-1) {
			return true
		}
	}
	return false
}

func holds(p game.Position, within int) bool {
	for _, m := range rules.AppendMoves(nil, p) {
		if survives(p, m, within) {
			return true
		}
	}
	return false
}

func survives(p game.Position, m game.Move, within int) bool {
	next, outcome, _ := rules.Play(p, m)
	return outcome.Over && outcome.Winner == p.Turn() || !outcome.Over && !forces(next, within)
}

func TestEveryDrillIsFoundAgainInItsPosition(t *testing.T) {
	for _, theme := range drill.Themes() {
		if n := len(drill.Of(theme)); n < 5 {
			t.Errorf("%s has %d drills", theme, n)
		}
		for _, d := range drill.Of(theme) {
			if again, found := drill.Find(t.Context(), theme, d.Position); !found || again.Key != d.Key {
				t.Errorf("%s: found is %t, with %s", d, found, again.Key)
			}
		}
	}
}

func TestEveryVerdictAgreesWithTryingAllMoves(t *testing.T) {
	for _, theme := range []drill.Theme{drill.Win, drill.Stop, drill.Withdraw} {
		for _, d := range drill.Of(theme) {
			at, before := d.Position, []game.Move{}
			if theme == drill.Withdraw {
				answer, err := d.Check(t.Context(), []game.Move{d.Key})
				if err != nil || answer.Verdict != engine.Right || !forces(answer.ReplyPosition.WithTurn(at.Turn().Other()), 2) {
					t.Fatalf("%s: the withdrawal meets no threat: %+v, %v", d, answer, err)
				}
				at, before = answer.ReplyPosition, []game.Move{d.Key, answer.Reply}
			}
			hint, err := d.Hint(t.Context(), before)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range rules.AppendMoves(nil, at) {
				_, outcome, _ := rules.Play(at, m)
				right := outcome.Over && outcome.Winner == at.Turn()
				if theme != drill.Win {
					right = survives(at, m, 1+len(before)/2)
				}
				answer, err := d.Check(t.Context(), append(before, m))
				if err != nil || (answer.Verdict == engine.Solved) != right || m == hint && !right {
					t.Errorf("%s: %s is %s (%v), but right is %t, and the hint is %s", d, m, answer.Verdict, err, right, hint)
				}
				if theme == drill.Withdraw && right && m.Action() != game.ActionEnter {
					t.Errorf("%s: %s defends with no entry", d, m)
				}
			}
			if _, err := d.Check(t.Context(), before); !errors.Is(err, engine.ErrOffTrack) {
				t.Errorf("%s: no move of the solver gives %v", d, err)
			}
		}
	}
}

func TestAQuestionsAnswerIsWhatPlayingThePushGives(t *testing.T) {
	for _, theme := range []drill.Theme{drill.Nearest, drill.Count, drill.Trap} {
		for _, d := range drill.Of(theme) {
			push := d.Push()
			_, outcome, err := rules.Play(d.Position, d.Key)
			if outcome != push.Outcome || outcome.Over == (theme == drill.Count) || (err == nil) != (push.Strength >= push.Rocks) {
				t.Errorf("%s: playing it gives %+v, %v", d, outcome, err)
			}
			for _, other := range d.LegalPushes() {
				_, outcome, _ := rules.Play(d.Position, other.Move)
				if loses := outcome.Over && outcome.Winner != push.Side; theme == drill.Trap && loses != (other.Move == d.Key) {
					t.Errorf("%s: whether %s loses is %t", d, other.Move, loses)
				}
			}
		}
	}
}
