package room

import (
	"testing"

	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

func TestAPartysRoomLeadsBackToThePartyUnlessAskedToStay(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	host, _ := partygoer.Open(t, s.URL)
	crowd := host.Gather([]string{"Ada", "Bo"}, 2)
	host.Await("both guests", func(party partygoer.State) bool {
		return len(party.Members) == 2 && party.Members[0].Here && party.Members[1].Here
	})
	host.Start("knockout")
	room := host.Await("a game", func(party partygoer.State) bool { return party.Playing(1) }).Games[0].Room

	di, cy := person(t, "Di", phone), person(t, "Cy", phone)
	enter(di, s.URL+"/r/"+room)
	enter(cy, s.URL+"/r/"+room)
	crowd.Release()
	di.Tap(action("stay"))
	cy.WaitFor(`location.pathname === %s`, "/p/"+host.Party)
	di.See(action("party"))
	di.SeeNo(action("rematch"))
}
