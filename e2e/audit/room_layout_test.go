package audit_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

// overlaps lists the pairs among a selector's shown matches whose boxes cross.
const overlaps = `(shown => shown.flatMap((a, i) => shown.slice(0, i).filter(b => {
	const [p, q] = [a, b].map(e => e.getBoundingClientRect());
	return Math.min(p.right, q.right) - Math.max(p.left, q.left) > 1 && Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top) > 1;
}).map(b => [a, b].map(e => e.id || e.className || e.textContent).join(" on "))).join(", "))(
	[...document.querySelectorAll(%s)].filter(e => e.checkVisibility({visibilityProperty: true})))`

// cutShort lists the texts among a selector's matches that do not show whole.
const cutShort = `[...document.querySelectorAll(%s)].filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent).join(", ")`

const roomParts = ".bar .brand > *, .bar > :not(.brand), #board, .reserve, .name, .note, .clock, #status, .status .button, " +
	".controls .button, .controls p, .prompt .button, #last-move"

func frenchPhone(t *testing.T) stage {
	t.Helper()
	phone := browser.Phone.In("fr")
	phone.ReducedMotion = true
	return stage{browser.New(t, "Bo", phone), t, server.Start(t, "-rate-limit=false").URL}
}

func TestADrawOfferIsReadableWithTextAtTwiceItsSize(t *testing.T) {
	s := frenchPhone(t)
	s.EnlargeText(200)
	table := s.table(shortGame[:4]...)
	s.sit(table, game.Elephants)
	browser.WaitValue(s.Page, "32px", `getComputedStyle(document.body).fontSize`)
	check := func(name string) {
		t.Helper()
		if found := misfits(s.Page, ""); len(found) > 0 {
			t.Errorf("%s:\n%s", name, strings.Join(found, "\n"))
		}
		if found := browser.Eval[string](s.Page, overlaps, roomParts); found != "" {
			t.Errorf("%s: %s", name, found)
		}
		s.Run(`document.querySelector(".deck").scrollIntoView(false)`)
		s.Screenshot("large-text-" + name)
	}
	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "offer", "kind": "draw"}))
	s.See(`[data-action="accept"]`)
	check("offer")
	s.See(board.Ready)
	s.Tap(board.Cell("b2"))
	check("picked")
	s.Tap(board.Button("push"))
	check("push")
	s.Tap(`[data-action="accept"]`)
	s.See(`[data-mood="over"]`)
	check("over")
	s.Tap(`[data-do="open-menu"]`)
	check("menu")
}

func TestNamesRulesAndChatLeaveEachOtherRoom(t *testing.T) {
	s := frenchPhone(t)
	for name, settings := range map[string]client.Object{"standard": nil, "crowded": crowded} {
		table := client.NewTable(t, s.url, settings)
		other := table.Players[game.Elephants]
		client.Check(t, other.Send(client.Object{"type": "rename", "name": "Marie-Antoinette"}))
		s.sit(table, game.Rhinos)
		s.SeeText("#seat-e", "Marie-Antoinette")
		for _, screen := range []browser.Device{browser.Phone, browser.Phone.Sized(640, 360), browser.Desktop.Sized(900, 600)} {
			s.Use(screen.In("fr"))
			settle(s.Page)
			browser.WaitValue(s.Page, "", cutShort, ".name, .note, .chip, #status bdi")
			browser.WaitValue(s.Page, "", overlaps, roomParts)
			browser.WaitValue(s.Page, true, `document.querySelector(".bar").offsetHeight < 50`)

			line := "Bien joué, " + size(screen)
			client.Check(t, other.Send(client.Object{"type": "chat", "text": line}))
			s.SeeText("#toast", line)
			browser.WaitValue(s.Page, "", overlaps, "#board, #toast")
			s.Tap("#talk-open")
			s.SeeText("#chat", line)
			browser.WaitValue(s.Page, "", overlaps, "#board, #talk-dialog")
			s.Screenshot("chat-" + name + "-" + size(screen))
			s.Tap("#talk-dialog .heading button")
		}
		s.Use(browser.Desktop.Sized(1440, 900).In("fr"))
		browser.WaitValue(s.Page, "0 0", `(([logo, column, board]) => [logo.left - column.left, logo.top - board.top].map(Math.round).join(" "))(
			[".brand", ".beside", "#board"].map(s => document.querySelector(s).getBoundingClientRect()))`)
		s.Screenshot("desktop-" + name)
	}
}
