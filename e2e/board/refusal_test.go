package board_test

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

// tapGrey taps a disabled button, which Tap would wait on.
func tapGrey(p *browser.Page, selector string) {
	p.See(selector + ":disabled")
	p.TapAt(browser.Eval[browser.Point](p, `(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(
		document.querySelector(%s).getBoundingClientRect())`, selector))
}

func TestEveryRefusalSaysWhy(t *testing.T) {
	s := sit(t, browser.Phone, client.Object{"rules": client.Object{"oneExit": true, "blocked": []string{"b1"}}})
	ada := s.ada
	says := func(words string) { ada.SeeText(board.Controls, words) }
	s.exchange(board.Tap, "@a1N @e1N a1@ @e5N @a1N")
	ada.See(`#seat-e [data-note="Withdrawal used"]`)
	ada.See(`#seat-r [data-note=""]`)
	ada.Tap(board.Cell("a1"))
	ada.SeeText("#toast", "Waiting for")
	s.exchange(board.Tap, "e1@")
	ada.Reload()
	ada.See(`#seat-r [aria-label="Rhinos in reserve: 4. Withdrawal used"]`)

	const spent = "the elephants have already used their one exit"
	ada.See(board.Ready)
	ada.Tap(board.Cell("a1"))
	says("No withdrawal: " + spent)
	ada.Screenshot("withdrawal-spent")
	tapGrey(ada, board.Button("withdraw"))
	says("Not allowed: " + spent)
	ada.Tap(board.Cell("a1"))
	tapGrey(ada, board.Button("push"))
	says("There is nothing to push")
	ada.Drag(ada.Centre(board.Cell("a1")), ada.Centre(board.Reserve))
	says("Not allowed: " + spent)

	for _, c := range []struct {
		taps  []string
		words string
	}{
		{[]string{board.Cell("b1")}, "b1 is blocked"},
		{[]string{board.Reserve, board.Cell("e5")}, "an animal may not enter by pushing"},
		{[]string{board.Cell("a1"), board.Cell("b1")}, "b1 is blocked"},
		{[]string{board.Cell("a1"), board.Cell("c4")}, "out of reach"},
		{[]string{board.Cell("c3")}, "You have no animal on that cell"},
	} {
		tapAll(ada, c.taps...)
		says(c.words)
	}
	s.exchange(board.Tap, "a1a2N")
}

func TestATapRightAfterAQuickDragCounts(t *testing.T) {
	ada := sit(t, browser.Phone, client.Object{"rules": client.Object{"blocked": []string{"b1"}}}).ada
	ada.See(board.Ready)
	reserve, middle, blocked := ada.Centre(board.Reserve), ada.Centre(board.Cell("c4")), ada.Centre(board.Cell("b1"))
	for range 8 {
		ada.Drag(reserve, middle)
		ada.TapAt(blocked)
		ada.SeeText(board.Controls, "b1 is blocked")
	}
}

func TestASecondTapPlaysAPushThatDropsNothing(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../..o../..N../....."))
	s.ada.See(board.Ready)
	tapAll(s.ada, board.Cell("c2"), board.Cell("c3"))
	s.ada.SeeText(board.Controls, "Tap it again to push")
	s.sentNoMove()
	s.ada.Tap(board.Cell("c3"))
	s.expect(1, "c2x")
}

func TestAPushIsMarkedWholeAfterAReload(t *testing.T) {
	s := sit(t, browser.Phone, from("..o../..N../..N../...../....."))
	s.Play("c3x")
	for _, path := range []string{"/r/" + s.ID, "/r/" + s.ID + "/games/1"} {
		s.ada.Go(s.url + path)
		seeCells(s.ada, ".trail", "c3 c4 c5")
		seeCells(s.ada, `.fallen[data-fall="N"]`, "c5")
	}
}
