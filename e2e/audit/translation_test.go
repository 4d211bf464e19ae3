package audit_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/game"
)

// texts lists the text nodes of the page that are not blank.
const texts = `[...document.querySelectorAll("body :not(script, style, noscript)")].flatMap(e => [...e.childNodes]).filter(n => n instanceof Text && n.data.trim())`

// translator puts other words in the place of each text, as Chromium's does, and spares not even those marked translate="no".
const translator = texts + `.forEach(text => text.replaceWith(Object.assign(document.createElement("font"), {textContent: "~" + text.data})))`

// openToTranslation lists the names and moves on a page that a browser's translator may change.
func openToTranslation(p *browser.Page) []string {
	return browser.Eval[[]string](p, texts+`.filter(n => n.parentElement.translate && n.parentElement.checkVisibility() &&
		!n.parentElement.closest(".board-voice, #voice, #chat p > bdi, #fault")).map(n => n.data)
		.filter(text => /(?<!W)W{40}(?!W)|Щ{40}|@[a-e][1-5]|[a-e][1-5][NESWx@]/.test(text))`)
}

func TestATranslatedRoomGoesOnWorking(t *testing.T) {
	s := frenchPhone(t)
	s.Use(browser.Desktop.In("fr"))
	table := s.table(shortGame[:4]...)
	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "chat", "text": "bonjour"}))
	s.sit(table, game.Elephants)
	s.See(board.Ready)
	s.SeeText("#chat", "bonjour")
	s.Run(translator)
	s.Run(`window.firstMove = document.querySelector("#moves button")`)

	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "chat", "text": "encore"}))
	s.SeeText("#chat", "encore")
	// What has not changed is not written again, which would undo its translation.
	s.SeeText("#status", "~")
	s.SeeText("#chat", "~bonjour")

	board.Tap(s.Page, shortGame[4])
	browser.WaitValue(s.Page, "~"+strings.Join(shortGame[:4], " ~")+" b2x", `[...document.querySelectorAll("#moves button")].map(e => e.textContent).join(" ")`)
	browser.WaitValue(s.Page, true, `firstMove.isConnected`)
	s.SeeText("#status", longNames[game.Rhinos])
}
