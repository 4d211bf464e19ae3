package room

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestAWhatIfTellsOfAMoveAnOfferAndTheEnd(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, client.Object{"friendly": true})
	ada := person(t, "Ada", phone)
	sit(ada, url, "e")
	bo := program(t, s, id, "r", "Bo")
	board.Tap(ada, "@b1N")
	ada.Tap(action("explore"))
	ada.SeeText(status, "Only you see this")

	reply(t, bo, 1, "@e5S")
	ada.SeeText("#toast", "In the game: Your move")
	ada.SeeText(status, "The game has moved on")
	client.Check(t, bo.Send(client.Object{"type": "offer", "kind": "draw"}))
	ada.SeeText("#toast", "Bo offers a draw")
	client.Check(t, bo.Send(client.Object{"type": "resign"}))
	ada.SeeText("#toast", "You won by resignation")
	board.See(ada, "...../...../.ooo./...../.N...")
}

func TestASpectatorsLineShowsInPassing(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada := person(t, "Ada", phone)
	sit(ada, url, "e")
	cy := client.Must(client.Must(client.NewGuest(s.URL))(t).Join(id))(t)
	t.Cleanup(cy.Close)
	client.Check(t, cy.Send(client.Object{"type": "chat", "text": "who is next?"}))
	ada.SeeText("#toast", "who is next?")
}

func TestTimeOddsSayWhoHasWhich(t *testing.T) {
	s := server.Start(t)
	_, url := newRoom(t, s, client.Object{"clock": client.Object{"initialMs": 300_000}, "rhinoClock": client.Object{"initialMs": 60_000}})
	ada := person(t, "Ada", desktop)
	enter(ada, url)
	ada.SeeText(".about", "Elephants: 5 min")
	ada.SeeText(".about", "Rhinos: 1 min")
}

func TestResigningOnOneDeviceNamesTheSide(t *testing.T) {
	s := server.Start(t)
	_, url := newRoom(t, s, client.Object{"oneDevice": true})
	ada := person(t, "Ada", desktop)
	enter(ada, url)
	ada.Tap(action("sit-e"))
	ada.Tap(action("sit-r"))
	board.Tap(ada, "@b1N")
	ada.See(`#seat-r.active`)
	ada.Tap(action("resign"))
	ada.SeeText("#resign-dialog", "Resign for the rhinos?")
	ada.Tap(command("resign-sure"))
	ada.SeeText("#seat-e .score", "1")
}
