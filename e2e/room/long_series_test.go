package room

import (
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestALongSeriesListsItsLatestGamesAndLeadsToTheOthers(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	ada, bo := table.Players[0], table.Players[1]
	for range 23 {
		client.Check(t, ada.Send(client.Object{"type": "resign"}))
		client.Check(t, ada.Send(client.Object{"type": "offer", "kind": "rematch"}))
		client.Must(bo.Await("offered"))(t)
		client.Check(t, bo.Send(client.Object{"type": "accept", "kind": "rematch"}))
		client.Must(ada.Await("newGame"))(t)
	}
	cy := person(t, "Cy", desktop)
	enter(cy, s.URL+"/r/"+table.ID)
	const older = `#games li:nth-child(21):last-child a[href$="/games/3"]`
	cy.See(older)
	cy.Tap(older)
	cy.See(`nav#games a[href$="/games/1"]`)
}
