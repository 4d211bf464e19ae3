package views

import (
	"fmt"
	"strconv"
	"strings"

	"siam/game"
	"siam/game/drill"
)

// question is a drill that is answered by a choice, as js/path/question.js reads it.
type question struct {
	task    string
	choices []choice

	Marks  []game.Cell `json:"marks"`
	Answer string      `json:"answer"`
	Clue   string      `json:"clue"`
	Why    string      `json:"why"`
	// After is where Push leads, if it is legal, and Nearest is where the winning animal then stands.
	Push    game.Move     `json:"push"`
	After   game.Position `json:"after,omitzero"`
	Nearest []game.Cell   `json:"nearest"`
}

type choice struct{ value, label string }

func questionOf(p Page, d drill.Drill) question {
	push := d.Push()
	q := question{Marks: []game.Cell{d.Key.From()}, Push: d.Key, Clue: p.T("path.clue." + string(d.Theme)), Nearest: []game.Cell{}}
	if after, _, err := (game.Rules{}).Play(d.Position, d.Key); err == nil {
		q.After = after
	}
	if push.Outcome.Over {
		q.Why = p.T("path.nearest", "cell", push.Nearest, "side", push.Outcome.Winner)
		behind := d.Key.From()
		for _, ahead := range push.Line {
			if behind == push.Nearest {
				q.Nearest = append(q.Nearest, ahead.Cell)
			}
			behind = ahead.Cell
		}
	}
	switch d.Theme {
	case drill.Nearest:
		q.task, q.Answer = p.T("path.task.nearest", "cell", d.Key.From()), push.Outcome.Winner.String()
		for _, side := range bothSides {
			q.choices = append(q.choices, choice{side.String(), sideNames(p)[side]})
		}
	case drill.Count:
		q.task, q.Answer = p.T("path.task.count", "cell", d.Key.From()), strconv.Itoa(push.Strength)
		q.Why = p.T("path.counted", "sum", sumOf(push), "n", push.Rocks, "moves", oneIf(push.Fault == nil))
		for strength := min(push.Strength, -1); strength <= max(push.Strength, 3); strength++ {
			q.choices = append(q.choices, choice{strconv.Itoa(strength), withMinus(strconv.Itoa(strength))})
		}
	default:
		q.task, q.Answer, q.Marks = p.T("path.task.trap", "side", push.Side), d.Key.From().String(), nil
		for _, legal := range d.LegalPushes() {
			from := legal.Move.From()
			q.Marks, q.choices = append(q.Marks, from), append(q.choices, choice{from.String(), from.String()})
		}
	}
	return q
}

// sumOf adds up a push's strength animal by animal, as in "1 + 0 − 1 = 0".
func sumOf(push game.Push) string {
	sum := "1"
	for _, ahead := range push.Line {
		if ahead.Piece.IsAnimal() {
			sum += [...]string{" - 1", " + 0", " + 1"}[ahead.Weight+1]
		}
	}
	return withMinus(fmt.Sprint(sum, " = ", push.Strength))
}

func withMinus(text string) string { return strings.ReplaceAll(text, "-", "−") }

// afterDrill is the theme's next drill, or the path after its last.
func afterDrill(p Page, d drill.Drill) string {
	if d.Number == len(drill.Of(d.Theme)) {
		return p.URL("path")
	}
	return p.URL("drills", string(d.Theme), strconv.Itoa(d.Number+1))
}
