package board_test

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

func TestCrossesCountDownAndOpen(t *testing.T) {
	s := sit(t, browser.Phone, client.Object{"rules": client.Object{"blocked": []string{"c1", "c5"}, "blockedPlies": 4}})
	s.ada.See(board.Ready)
	seeCells(s.ada, ".block", "c1 c5")
	seeTexts(s.ada, ".block", "4 moves 4 moves")
	s.ada.Tap(board.Reserve)
	seeCells(s.ada, `[data-light="dest"][data-cell$="1"]`, "a1 b1 d1 e1")
	s.ada.Tap(board.Button("cancel"))

	s.exchange(board.Tap, "@b1N @e5S b1E")
	seeTexts(s.ada, ".block", "1 move 1 move")
	s.exchange(board.Tap, "e5W b1c1N")
	seeCells(s.ada, ".block", "")
}

func TestWallsLastAllGame(t *testing.T) {
	s := sit(t, browser.Desktop, client.Object{
		"rules":    client.Object{"blocked": []string{"b2", "d2", "b4", "d4"}},
		"position": "...../...../...o./...../..... e",
	})
	s.exchange(board.Tap, "@e3W @d1N e3x d1E d3x d1N c3c4S d1W")
	seeTexts(s.ada, ".block", "all game all game all game all game")

	s.ada.See(board.Ready)
	s.ada.Tap(board.Cell("c4"))
	seeCells(s.ada, `[data-light="dest"]`, "c3 c5")
}

func TestOneExitIsOfferedOnce(t *testing.T) {
	s := sit(t, browser.Phone, client.Object{"rules": client.Object{"oneExit": true}})
	s.exchange(board.Tap, "@a1N @e5S a1@ e5W @a1N e5S")
	s.ada.See(board.Ready)
	s.ada.Tap(board.Cell("a1"))
	s.ada.See(board.Button("withdraw") + ":disabled")
}

func TestEntryPushGoesBothWaysIntoACorner(t *testing.T) {
	for name, play := range map[string]func(*browser.Page, string){"taps": board.Tap, "keys": board.Keys} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, browser.Desktop, client.Object{"rules": client.Object{"entryPush": true}})
			s.exchange(play, "@a3N @a1E @a1Ex @e5S @a1Nx e5W")
			board.See(s.ada, "....w/...../Nooo./E..../Ne...")
		})
	}
}
