// Package board plays moves through the real board of a page, as a person
// would, and reads back what the page shows. It works on any page with one
// board that takes input.
package board

import (
	"fmt"
	"strings"

	"siam/e2e/internal/browser"
	"siam/game"
)

// Selectors for the parts of the board.
const (
	Board    = ".board:has(.board-grid)"
	Ready    = Board + `[data-stage="idle"]` // the board, when it awaits a move
	Reserve  = ".reserve:enabled"            // the reserve of the side to move
	Controls = ".controls"
)

// Cell is the selector of a cell, such as "c3".
func Cell(name string) string { return fmt.Sprintf(`.board-grid [data-cell=%q]`, name) }

// Button is the selector of a button of the controls: "turn", "withdraw",
// "push", "other", "confirm", "anyway" or "cancel".
func Button(act string) string { return fmt.Sprintf(`.controls [data-pick=%q]`, act) }

// Facing is the selector of the button for a facing, such as "N".
func Facing(facing string) string { return fmt.Sprintf(`.controls [data-facing=%q]`, facing) }

// ranks reads the pieces' own nodes, as the first field of a position.
const ranks = `(board => board && [..."54321"].map(rank => [..."abcde"].map(file =>
	[...board.querySelectorAll('.piece:not(.ghost, .leaving)[data-cell="' + file + rank + '"]')].map(e => e.dataset.piece).join("") || "."
).join("")).join("/"))(document.querySelector(%s))`

// Pieces is what the board shows now, such as "...../...../.ooo./...../.....".
func Pieces(p *browser.Page) string { return browser.Eval[string](p, ranks, Board) }

// See waits until the board shows the pieces of a position, with no move pending.
// The position's other fields may be left out.
func See(p *browser.Page, position string) { SeeOn(p, Board+":not([data-pending])", position) }

// SeeOn is See for the first board that matches a selector, such as a miniature.
func SeeOn(p *browser.Page, selector, position string) {
	pieces, _, _ := strings.Cut(position, " ")
	browser.WaitValue(p, pieces, ranks, selector)
}

// Tap plays a move with the device's finger or mouse, as soon as the board
// awaits one. It answers yes when a push would win for the opponent.
func Tap(p *browser.Page, move string) { play(p, mustParse(move), p.Tap) }

// Presses lists the selectors of what is pressed to make a move. A push into a
// corner may also need "other", and one that wins for the opponent needs "anyway".
func Presses(move string) []string {
	m := mustParse(move)
	switch m.Action() {
	case game.ActionTurn:
		return []string{origin(m), Button("turn"), Facing(m.Facing().String())}
	case game.ActionWithdraw:
		return []string{origin(m), Button("withdraw"), Button("confirm")}
	case game.ActionPush:
		return []string{origin(m), Button("push"), Button("confirm")}
	case game.ActionEntryPush:
		return []string{origin(m), Cell(m.To().String()), Button("confirm")}
	default:
		return []string{origin(m), Cell(m.To().String()), Facing(m.Facing().String())}
	}
}

// play goes through the steps of a move, pressing each thing by the means given.
func play(p *browser.Page, m game.Move, press func(selector string)) {
	p.See(Ready)
	presses := Presses(m.String())
	press(presses[0])
	press(presses[1])
	if m.Action() == game.ActionEntryPush {
		p.See(".ghost.outside")
		if !browser.Eval[bool](p, `document.querySelector(".ghost.outside").dataset.piece.toUpperCase() === %s`, m.Facing()) {
			press(Button("other"))
		}
	}
	p.See(presses[2])
	loses := p.Count(Controls+`[data-tone="bad"]`) > 0
	press(presses[2])
	if loses {
		press(Button("anyway"))
	}
}

// origin is the selector of what a move picks up.
func origin(m game.Move) string {
	if m.From() == game.Outside {
		return Reserve
	}
	return Cell(m.From().String())
}

func flipped(p *browser.Page) bool { return p.Count(Board+"[data-flipped]") > 0 }

// mustParse panics on a malformed move, which is a slip in the test itself.
func mustParse(move string) game.Move {
	m, err := game.ParseMove(move)
	if err != nil {
		panic(err)
	}
	return m
}
