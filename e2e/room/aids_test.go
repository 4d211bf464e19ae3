package room

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

const forces = ".board-forces > *"

func TestASpectatorRewindsAndTriesMovesWhileTheGameGoesOn(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin[:4]...)
	cy := person(t, "Cy", phone)
	enter(cy, s.URL+"/r/"+table.ID)
	cy.Tap(action("forces"))
	cy.See(forces)

	cy.Tap(command("go-first"))
	cy.Tap(command("go-next"))
	table.Play(quickWin[4])
	cy.SeeText(status, "Move 1 of 5")
	board.See(cy, "...../...../.ooo./...../.N...")
	cy.Tap(action("live"))
	board.See(cy, table.State().Position.String())

	cy.Tap(action("explore"))
	board.Tap(cy, "@a4E")
	board.See(cy, "....w/eo.../.Noo./...../.....")
	table.Play(quickWin[5:7]...)
	board.Tap(cy, "b3E")
	board.See(cy, "....w/eo.../.Eoo./...../.....")
	cy.Tap(action("undo"))
	board.See(cy, "....w/eo.../.Noo./...../.....")
	cy.Tap(action("live"))
	board.See(cy, table.State().Position.String())
	cy.SeeText(".board-warning", "A rock can fall")
	cy.SeeNo(board.Ready)

	cy.Tap(action("forces"))
	cy.SeeNo(forces)
	cy.Tap(action("gauge"))
	cy.WaitFor(`Number(document.querySelector("#gauge:not([hidden])")?.ariaValueNow) > 80`)
	cy.SeeText("#gauge", "The elephants can win")
	if got := len(table.State().Moves); got != 7 {
		t.Errorf("the real game has %d moves", got)
	}
}

func TestPlayersGetAidsOnlyInAFriendlyRoom(t *testing.T) {
	s := server.Start(t)
	ada := person(t, "Ada", desktop)
	const aids = forces + `, #commentary, #moves button:enabled, [data-action="hint"]`
	for _, friendly := range []bool{false, true} {
		id, url := newRoom(t, s, client.Object{"friendly": friendly})
		sit(ada, url, "e")
		bo := program(t, s, id, "r", "Bo")
		board.Tap(ada, "@b1N")
		reply(t, bo, 1, "@e5S")
		board.Tap(ada, "b1b2N")
		reply(t, bo, 3, "e5W")
		ada.SeeText("#moves", "e5W")
		ada.See(board.Ready)
		if !friendly {
			ada.SeeNo(aids)
			continue
		}
		fromMenu(ada, "forces-menu")
		ada.See(forces)
		ada.See(action("hint"))

		// A move on the what-if board stays there, and the real one still works afterwards.
		fromMenu(ada, "explore-menu")
		ada.SeeText(status, "What if?")
		board.Tap(ada, "b2x")
		board.See(ada, "....w/.o.../.Noo./...../.....")
		ada.Tap(action("live"))
		board.See(ada, "....w/...../.ooo./.N.../.....")
		board.Tap(ada, "b2E")
		client.Must(bo.AwaitState("the real move", func(s client.State) bool { return len(s.Moves) == 5 && s.Moves[4].String() == "b2E" }))(t)
	}
}

func TestAGameAgainstTheComputerWithAHint(t *testing.T) {
	s := server.Start(t)
	ada := person(t, "Ada", phone)
	ada.Go(s.URL)
	ada.Tap(`.ways [value="computer"]`)
	ada.SeeText("#seat-r", "Level 1")
	board.Tap(ada, "@b1N")
	browser.WaitValue(ada, 2, `document.querySelectorAll("#moves li").length`)
	fromMenu(ada, "takeback")
	board.See(ada, "...../...../.ooo./...../.....")

	// In a room of her own, one push from winning, she seats a stronger one and asks it the way.
	_, url := newRoom(t, s, client.Object{"position": ".o.../.N.../..oo./...../..... e"})
	sit(ada, url, "e")
	ada.Tap(action("computer"))
	ada.Tap(command("level-4"))
	ada.SeeText("#seat-r", "Level 4")
	ada.Tap(action("hint"))
	ada.See(".board-hint > *")
	ada.WaitFor(`document.querySelector(".board-voice").textContent.includes("on b4 pushes")`)
	board.Tap(ada, "b4x")
	ada.SeeText(status, "You won")
	ada.See(action("review"))

	ada.Tap(action("rematch"))
	ada.SeeText(status, "Computer")
	ada.SeeText(status, "won: an elephant was nearest the rock")
}
