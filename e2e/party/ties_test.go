package party_test

import (
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

func TestALevelTieGoesToADeciderThatTheHostDecides(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada, bo := join(t, host.Lobby(), "Ada", browser.Phone), host.Bring("Bo")
	host.Command("start", "settings", client.Object{"format": "knockout", "games": 2, "clock": client.Object{"initialMs": 600_000, "incrementMs": 4000}})

	for i, words := range []string{"Game 1 of 2", "Game 2 of 2"} {
		ada.SeeText("#turn", words)
		host.Command("correct", "game", i+1, "outcome", "e")
	}
	ada.SeeText("#turn", "Decider, 5+2")
	ada.SeeText("#bracket .mine .score", "1")
	host.Command("hold") // the call waits, however long the inspection takes
	inspect(t, ada, "lobby-decider")
	bo.Command("ready")
	ada.Tap("#ready")
	ada.See("#room[data-link=online]")

	host.Command("forfeit", "game", 3, "member", 2, "was", "playing")
	ada.SeeText("main", "You won. Decided by the host")
	decider := host.Await("the end", partygoer.State.Finished).Results[0]
	ada.SeeText("#podium .place-1", "Ada")
	ada.Go(s.URL + "/r/" + decider.Room + "/games/1")
	ada.SeeText("main", "won. Decided by the host.")
}
