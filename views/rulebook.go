package views

import (
	"fmt"
	"strings"

	"siam/game"
	"siam/views/text"
)

// diagram is a move on one rank, for the rules page. The rules themselves work
// out its result, so the page can't disagree with the game.
type diagram struct {
	// name picks the title and the caption in the catalogue.
	name          string
	move          game.Move
	before, after game.Position
	legal         bool
	// push is nil for any other action.
	push *game.Push
}

var (
	actionDiagrams = []diagram{
		newDiagram("enter", "..o..", "@a3E"),
		newDiagram("step", ".N.o.", "b3c3E"),
		newDiagram("turn", "..No.", "c3E"),
		newDiagram("withdraw", "S.o..", "a3@"),
		newDiagram("push", "Eo...", "a3x"),
	}
	strengthDiagrams = []diagram{
		newDiagram("heavy", "Eoo..", "a3x"),
		newDiagram("team", "EEoo.", "a3x"),
		newDiagram("help", "Eooe.", "a3x"),
		newDiagram("opposed", ".Ew..", "b3x"),
		newDiagram("outnumber", "EEw..", "a3x"),
		newDiagram("dropped", "..Eon", "c3x"),
	}
	winnerDiagrams = []diagram{
		newDiagram("won", "..Eno", "c3x"),
		newDiagram("gift", "..Eeo", "c3x"),
	}
	entryDiagram     = newDiagram("entry", "no...", "@a3Ex")
	wholeLineDiagram = newDiagram("whole", "Ewe..", "a3x")
)

// newDiagram has the elephants try a move on rank 3. It panics if either text is malformed.
func newDiagram(name, rank, notation string) diagram {
	before, err := game.ParsePosition("...../...../" + rank + "/...../..... e")
	if err != nil {
		panic(fmt.Sprintf("diagram %s: %v", name, err))
	}
	move, err := game.ParseMove(notation)
	if err != nil {
		panic(fmt.Sprintf("diagram %s: %v", name, err))
	}
	rules := game.Rules{EntryPush: true}
	after, _, err := rules.Play(before, move)
	d := diagram{name: name, move: move, before: before, after: after, legal: err == nil}
	for _, push := range rules.Pushes(before) {
		if push.Move == move {
			d.push = &push
		}
	}
	return d
}

// weights is what each animal adds to the diagram's push, the pusher first.
func (d diagram) weights() []game.Pushed {
	if d.push == nil {
		return nil
	}
	var weights []game.Pushed
	if from := d.move.From(); from != game.Outside {
		weights = append(weights, game.Pushed{Cell: from, Weight: 1})
	}
	for _, pushed := range d.push.Line {
		if pushed.Piece.IsAnimal() {
			weights = append(weights, pushed)
		}
	}
	return weights
}

func weightLabel(weight int) string {
	return [...]string{"−1", "0", "+1"}[weight+1]
}

// piecesInWords stands in for a diagram's picture.
func piecesInWords(lang text.Lang, position game.Position) string {
	b := Board{Position: position}
	var names []string
	for _, c := range b.occupied() {
		names = append(names, b.cellName(lang, c))
	}
	return strings.Join(names, "; ")
}
