package board_test

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/game"
)

const badges = ".board-preview text"

func TestPushIsShownBeforeItIsPlayed(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../EEwon/...../....."))
	s.ada.See(board.Ready)
	tapAll(s.ada, board.Cell("a3"), board.Button("push"))
	seeTexts(s.ada, badges, "+1 +1 −1 0")
	s.ada.See(".board-preview .outline")
	s.ada.See(".board-preview .falls")
	s.ada.SeeText(board.Controls, "Strength 1 · 1 rock")
	s.ada.SeeText(board.Controls, "A rhino goes back to its reserve")
	s.sentNoMove()

	s.ada.Tap(board.Button("confirm"))
	board.See(s.ada, "...../...../.EEwo/...../.....")
	s.ada.See(`.reserve[aria-label="Rhinos in reserve: 4"]`)
}

func TestIllegalPushSaysWhy(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../Eoo../...../....."))
	s.ada.See(board.Ready)
	tapAll(s.ada, board.Cell("a3"), board.Cell("b3"))
	s.ada.SeeText(board.Controls, "two rocks need strength 2, and this push has 1")
	s.ada.SeeNo(board.Button("confirm"))
}

func TestPushThatWinsForTheOpponentAsksAgain(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../..Eeo/...../....."))
	s.ada.See(board.Ready)
	tapAll(s.ada, board.Cell("c3"), board.Button("push"))
	s.ada.SeeText(board.Controls, "the rhinos would win")

	yes := s.ada.Centre(board.Button("confirm"))
	s.ada.TapAt(yes)
	s.ada.SeeText(board.Controls, "This gives the rhinos the game")
	s.ada.TapAt(yes)
	s.ada.Tap(board.Button("cancel"))
	s.sentNoMove()

	tapAll(s.ada, board.Cell("c3"), board.Button("push"), board.Button("confirm"), board.Button("anyway"))
	state := client.Must(s.Players[game.Rhinos].AwaitState("a result", func(state client.State) bool { return state.Result != nil }))(t)
	if state.Result.Winner != "r" {
		t.Errorf("the result is %+v, want a win for the rhinos", state.Result)
	}
}

func TestSpectatorSeesLinesOfForceAndPlayerDoesNot(t *testing.T) {
	s := sit(t, browser.Phone, from("...../Eoo../...../...../..eo."))
	s.exchange(board.Tap, "@a1N c1x")
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(s.url + "/w/" + s.ID)
	cy.Tap(`[data-action="forces"]`)
	cy.SeeText(".board-warning", "A rock can fall: rhinos would win")
	seeTexts(cy, ".board-forces text", "1 1")
	browser.WaitValue(cy, 3, `document.querySelectorAll(".board-forces .peak").length`)
	cy.See(".board-forces .arrow.illegal")

	s.ada.See(board.Ready)
	seeTexts(s.ada, ".board-forces *, .board-warning", "")
}
