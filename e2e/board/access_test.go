package board_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/game"
)

func TestWholeGameByKeyboard(t *testing.T) {
	s := sit(t, browser.Desktop, nil)
	s.exchange(board.Keys, allActions)
}

func TestWholeGameTypedWithoutLosingTheFocus(t *testing.T) {
	s := sit(t, browser.Desktop, nil)
	board.Type(s.ada, "b7")
	s.ada.SeeText(board.Controls, "Write a move like @a1N")
	s.exchange(func(p *browser.Page, move string) {
		p.See(board.Ready)
		browser.WaitValue(p, "INPUT", `document.activeElement.tagName`)
		board.Type(p, move)
	}, allActions)
}

func TestEscapeCancelsAndEnterAloneNeverGivesTheGameAway(t *testing.T) {
	s := sit(t, browser.Desktop, from("...../...../..Eeo/...../....."))
	s.ada.See(board.Ready)
	board.TabTo(s.ada, ".board-grid *")
	board.Enter(s.ada)
	seeCells(s.ada, ".ghost", "c1")
	s.ada.Keys(kb.Escape)
	seeCells(s.ada, ".ghost", "")
	seeCells(s.ada, ".board-grid :focus", "c1")

	s.ada.Keys(kb.ArrowUp + kb.ArrowUp)
	board.Enter(s.ada)
	s.ada.Keys(kb.ArrowRight)
	board.Enter(s.ada)
	board.Enter(s.ada)
	s.ada.SeeText(board.Controls, "This gives the rhinos the game")
	board.Enter(s.ada)
	s.ada.See(board.Ready)
	seeCells(s.ada, ".board-grid :focus", "d3")
	s.sentNoMove()
}

func TestFlippedBoardPlaysAsItLooks(t *testing.T) {
	s := sit(t, browser.Desktop, nil)
	s.ada.Tap(`[data-action="flip"]`)
	s.ada.See(board.Board + "[data-flipped]")
	if a1, e5 := s.ada.Centre(board.Cell("a1")), s.ada.Centre(board.Cell("e5")); a1.X < e5.X || a1.Y > e5.Y {
		t.Errorf("a1 is at %v and e5 at %v", a1, e5)
	}
	s.exchange(board.Keys, "@b1E @e5S")
	s.exchange(board.Flick, "b1b2N e5W")
	s.exchange(board.Tap, "b2W")
}

func TestEachMoveIsAnnouncedOnce(t *testing.T) {
	s := sit(t, browser.Desktop, nil)
	bo := s.open("Bo", game.Rhinos, browser.Phone, s.url)
	bo.Run(`window.heard = [];
		const voice = document.querySelector(".board-voice[aria-live]");
		new MutationObserver(changes => changes.forEach(change => heard.push(change.addedNodes[0].textContent))).observe(voice, {childList: true})`)

	for _, move := range []string{"@b1N", "@e5S", "b1b2N"} {
		s.Play(move)
		board.See(bo, s.State().Position.String())
	}
	board.Type(bo, "e5W")
	board.See(bo, s.expect(4, "e5W").Position.String())
	s.Play("b2x")
	bo.See(board.Ready)

	want := []string{
		"Elephant enters at b1, facing north.",
		"Rhino enters at e5, facing south.",
		"Elephant steps from b1 to b2, facing north.",
		"Rhino on e5 turns to face west.",
		"Elephant on b2 pushes 1 piece north.",
	}
	if heard := browser.Eval[[]string](bo, `heard`); !slices.Equal(heard, want) {
		t.Errorf("Bo heard %q, want %q", heard, want)
	}
	bo.See(board.Cell("e5") + `[aria-label="e5, rhino facing west"]`)
	bo.See(board.Cell("b4") + `[aria-label="b4, rock"]`)
}

func TestEveryStepOfAMovePassesAxe(t *testing.T) {
	for _, device := range []browser.Device{browser.Desktop, browser.Phone.Darkened()} {
		s := sit(t, device, from("...../...../..Eeo/...../....."))
		s.ada.See(board.Ready)
		for _, step := range []string{board.Cell("c3"), board.Cell("c2"), board.Cell("d3"), board.Button("confirm")} {
			s.ada.Tap(step)
			if violations := s.ada.Violations(); len(violations) > 0 {
				t.Errorf("after %s: %q", step, violations)
			}
		}
	}
}

func TestReducedMotionStillsThePieces(t *testing.T) {
	const watch = `window.motions = 0;
		addEventListener("transitionrun", event => event.target.matches(".piece") && motions++);
		const animate = Element.prototype.animate;
		Element.prototype.animate = function (...frames) { motions++; return animate.apply(this, frames); }`
	for _, reduced := range []bool{false, true} {
		device := browser.Desktop
		device.ReducedMotion = reduced
		s := sit(t, device, from("...../...../..Eo./...../....."))
		s.ada.Run(watch)
		s.exchange(board.Tap, "c3x @a1N d3x")
		if motions := browser.Eval[int](s.ada, `motions`); (motions == 0) != reduced {
			t.Errorf("with reduced motion %v, %d animations ran", reduced, motions)
		}
	}
}
