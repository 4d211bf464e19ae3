package room

import (
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

const (
	commentary = "#commentary"
	remarkMark = ".board-remark > *"
)

func TestANewcomerFollowsAGameByItsCommentary(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin[:2]...)
	cy := browser.New(t, "Cy", phone)
	enter(cy, s.URL+"/r/"+table.ID)
	cy.SeeText(commentary, "The aim: push a rock off the board")
	table.Play(quickWin[2:7]...)
	cy.SeeText(commentary, "Ada threatens to")
	cy.SeeText(commentary, "the rock on b5 off")
	cy.See(".board-remark .arrow")
	cy.SeeNo(forces)
	cy.Screenshot("threat")

	cy.Tap(command("go-previous"))
	cy.SeeText(status, "Move 6 of 7")
	cy.SeeNo(remarkMark)
	cy.Tap(command("go-previous"))
	cy.SeeText(commentary, "Ada pushes a rock to b4.")
	cy.Tap(action("live"))

	before := table.State().V
	client.Check(t, table.Players[game.Elephants].Send(client.Object{"type": "offer", "kind": "takeback"}))
	client.Must(table.Players[game.Rhinos].AwaitState("the offer", func(s client.State) bool { return s.V > before }))(t)
	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "accept", "kind": "takeback"}))
	for _, player := range table.Players {
		client.Must(player.AwaitState("the takeback", func(s client.State) bool { return len(s.Moves) == 6 }))(t)
	}
	cy.WaitFor(`!document.querySelector("#commentary").textContent.includes("threatens")`)
	cy.SeeNo(remarkMark)

	table.Play("b3x", "e5W", "@a1N")
	cy.SeeText(commentary, "Ada misses a push that would have won, and threatens")
	cy.Tap(action("gauge"))
	cy.SeeText("#gauge", "The elephants")
	cy.Screenshot("missed")

	// A game that is over holds no threat.
	client.Check(t, table.Players[game.Rhinos].Send(client.Object{"type": "resign"}))
	cy.SeeText(commentary, "Ada misses a push that would have won.")
	cy.SeeNo(remarkMark)
	cy.Screenshot("resigned")
}
