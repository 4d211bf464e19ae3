package room

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
)

const extra = "#extra-dialog[open]"

func choose(p *browser.Page, label string) { p.TapText(extra+" button", label) }

func TestAPlayerAsksForTheirSeatAndTheFirstBrowserCanUndoIt(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, nil)
	board.Tap(ada, "@a1N")
	bo.Go(s.URL + "/healthz")

	safari := browser.New(t, "Safari", phone)
	enter(safari, url)
	safari.Tap(".status " + action("seat"))
	safari.Screenshot("seat-mine")
	choose(safari, "Bo")
	safari.SeeText(extra, "Tell them your code")
	ada.SeeText(extra, "Someone says they are Bo")
	ada.SeeText(extra, safari.Text(extra+" bdi"))
	ada.Screenshot("seat-asked")
	choose(ada, "Let them in")
	safari.SeeNo(extra)
	board.Tap(safari, "@a5S")
	fromMenu(safari, "resign")
	safari.Tap(command("resign-sure"))
	ada.SeeText(status, "You won")

	enter(bo, url)
	bo.SeeText(extra, "has let another browser into your seat")
	bo.Screenshot("seat-shared")
	choose(bo, "It was me")
	bo.Reload()
	connected(bo)
	fromMenu(bo, "seat-shared")
	choose(bo, "Throw out")
	bo.SeeText(extra, "Undo what they did?")
	choose(bo, "Throw out")
	safari.SeeText(extra, "has taken it back")
	ada.SeeText(status, "Waiting for Bo")
	board.Tap(bo, "@e5S")
	board.See(ada, "....s/...../.ooo./...../N.... e - 2")
}

func TestTheMakerSendsASpectatorAwayAndClosesTheRoom(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, cy := person(t, "Ada", phone), person(t, "Cy", phone)
	ada.Go(s.URL)
	ada.Tap(playFriend)
	connected(ada)
	url := ada.URL()
	enter(cy, url)
	ada.SeeText("#crowd-count", "1")
	program(t, s, roomOf(ada), browser.Eval[string](ada, `document.querySelector(".seat.free").id.at(-1)`), "Bo")
	cy.Tap(command("open-talk"))
	cy.Fill("#chat-text", "push b2")
	cy.Keys("\r")
	cy.SeeText("#chat", "push b2")

	fromMenu(ada, "spectators")
	ada.SeeText(extra, "Cy")
	choose(ada, "Mute")
	ada.SeeText(extra, "Unmute")
	ada.Screenshot("spectators")
	ada.Tap("#room-closed")
	choose(ada, "Send away")
	cy.SeeText("main", "has sent you away")
	if status := cy.Go(url); status != 403 {
		t.Errorf("the room answers Cy with %d", status)
	}
	di := person(t, "Di", phone)
	di.Go(url)
	di.SeeText("main", "closed to new spectators")

	ada.Tap(extra + " .heading button")
	fromMenu(ada, "resign")
	ada.Tap(command("resign-sure"))
	ada.See("#talk-open.unread")
}
