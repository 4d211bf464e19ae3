package board

import (
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"siam/e2e/internal/browser"
	"siam/game"
)

// Keys plays a move with Tab, the arrow keys and Enter alone.
func Keys(p *browser.Page, move string) {
	m := mustParse(move)
	play(p, m, func(selector string) {
		p.See(selector)
		switch {
		case strings.HasPrefix(selector, ".board-grid"):
			walkTo(p, selector)
		case selector == Facing(m.Facing().String()):
			p.Keys(arrow(m.Facing(), flipped(p)))
			p.WaitFor(focusIsOn, selector)
		default:
			TabTo(p, selector)
		}
		Enter(p)
	})
}

// Type plays a move through the notation box, with the keyboard alone. It
// leaves a push that asks again unanswered.
func Type(p *browser.Page, text string) {
	p.See(Ready)
	TabTo(p, Controls+" input")
	p.Run(`document.activeElement.select()`)
	p.Keys(text)
	Enter(p)
}

// Enter presses that key as a keyboard does, with its character in the key-down
// event. chromedp sends the character apart, which would press a button that the
// key-down has only just focused.
func Enter(p *browser.Page) {
	key := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: '\r'}
	browser.Call(p, input.DispatchKeyEvent, key)
	key.Type, key.Text = "keyUp", ""
	browser.Call(p, input.DispatchKeyEvent, key)
}

const focusIsOn = `document.activeElement.matches(%s)`

// TabTo presses Tab until the focus is on a match of the selector.
func TabTo(p *browser.Page, selector string) {
	const mostStops = 150
	for range mostStops {
		if browser.Eval[bool](p, focusIsOn, selector) {
			return
		}
		p.Keys(kb.Tab)
	}
	p.WaitFor(focusIsOn, selector)
}

func walkTo(p *browser.Page, selector string) {
	TabTo(p, ".board-grid *")
	from := browser.Eval[game.Cell](p, `document.activeElement.dataset.cell`)
	to := browser.Eval[game.Cell](p, `document.querySelector(%s).dataset.cell`, selector)
	east, north := to.File()-from.File(), to.Rank()-from.Rank()
	isFlipped := flipped(p)
	for facing, steps := range []int{game.North: north, game.East: east, game.South: -north, game.West: -east} {
		for range steps {
			p.Keys(arrow(game.Facing(facing), isFlipped))
		}
	}
	p.WaitFor(focusIsOn, selector)
}

// onScreen is the way that a facing points, with the top of the screen as north.
func onScreen(facing game.Facing, flipped bool) game.Facing {
	if flipped {
		return (facing + 2) % 4
	}
	return facing
}

func arrow(facing game.Facing, flipped bool) string {
	return []string{kb.ArrowUp, kb.ArrowRight, kb.ArrowDown, kb.ArrowLeft}[onScreen(facing, flipped)]
}
