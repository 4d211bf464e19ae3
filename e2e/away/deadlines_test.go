//go:build all

package away_test

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// These wait a real minute, side by side.

func TestAClaimAgainstOneWhoNeverMovedCallsTheGameOff(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	maker := client.Must(client.NewGuest(s.URL))(t)
	room := client.Must(maker.NewRoom(timed))(t)
	conn := client.Must(maker.Join(room))(t)
	client.Check(t, conn.Sit("r", "Bo"))
	conn.Close()

	ada := person(t, "Ada", phone)
	ada.Go(s.URL + "/r/" + room)
	ada.SeeText("#seat-r", "Away 0:4")
	ada.Tap(`[data-action="sit-e"]`)
	board.Tap(ada, "@b1N")
	ada.SeeText("#seat-r", "Away 0:5")
	ada.SeeText("#seat-r", "Away 0:2")
	ada.TapText(`[data-action="claim"]`, "Call it off")
	ada.SeeText("#status", "The game was called off")
	snapshot := client.Must(maker.Snapshot(room))(t)
	if got := snapshot.Field("result", "reason") + snapshot.Field("result", "winner") + snapshot.Field("seats", "e", "score"); got != "abandoned" {
		t.Errorf("the reason, winner and score are %q", got)
	}
	ada.Go(s.URL + "/r/" + room + "/games/1")
	ada.SeeText(".result", "called off")
	ada.Go(s.URL + "/games")
	ada.SeeText("main", "Called off")
}

func TestAPhoneThatSleptThroughItsCallIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada, bo := person(t, "Ada", phone), person(t, "Bo", phone)
	join(ada, host)
	join(bo, host)
	ada.Sleep()
	host.Start("winnerStays")
	bo.Tap("#ready")
	bo.SeeText("#turn-clock", "0:2")
	bo.SeeText("#notice", "Ada did not come")
	ada.Wake()
	ada.SeeText("#notice", "You missed your call to play Bo, so the game was called off. Tap “I’m back” to play on.")
	ada.Tap("#return")
	ada.See("#ready")
	ada.SeeNo("#notice-close")
}
