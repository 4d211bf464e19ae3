//go:build all

package room

import (
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// The server waits a real minute for an absent player, so both stories share that minute.
func TestAnAbsentPlayerLosesTheirGameOrTheirSeat(t *testing.T) {
	s := server.Start(t)
	timed := client.Object{"clock": client.Object{"initialMs": 600_000}}
	ada, bo, _ := seatedPair(t, s, timed)
	alternate(ada, bo, quickWin[:3]...)
	bo.SeeText(status, "Your move")
	bo.Close()

	unbegun := client.NewTable(t, s.URL, nil)
	cy := person(t, "Cy", phone)
	enter(cy, s.URL+"/r/"+unbegun.ID)
	unbegun.Players[1].Close()

	ada.SeeText("#seat-r", "Away 0:")
	ada.SeeNo(action("claim"))
	ada.SeeText("#seat-r", "Away 0:2")
	ada.Tap(action("claim"))
	ada.SeeText(status, "You won: the other player left")

	cy.Tap(action("clear-r"))
	cy.Tap(action("sit-r"))
	cy.SeeText(status, "Waiting for Ada")
}
