package web

import (
	"net/http"
	"testing"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/party"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

func TestReadingAGameInPlayWakesItsParty(t *testing.T) {
	s := guarded(t, Config{})
	parties := party.NewRegistry(party.Config{
		Config: stream.Config{Journal: s.site.Journal, Clock: clock.New(time.Now), Log: s.site.Log},
		Rooms:  s.site.Rooms, Updates: &party.RoomUpdates{},
	})
	defer parties.Close()
	s.site.Parties = parties
	id, _, err := parties.Open(t.Context(), "", "host")
	if err != nil {
		t.Fatal(err)
	}
	opening := table.Opening{Setup: table.SetupOf(wire.NewRoom{}, ""), Seats: [2]*table.Player{{Guest: "1", Name: "Ada"}, {Guest: "2", Name: "Bo"}}}
	opening.Party = id
	room, err := s.site.Rooms.Open(t.Context(), opening)
	if err != nil || parties.Has(id) {
		t.Fatalf("the party is awake before anyone reads, or %v", err)
	}
	if answer := answerTo(s, requestWith(http.MethodGet, "/api/rooms/"+room, "")); answer.Code != http.StatusOK || !parties.Has(id) {
		t.Errorf("the room answers %d, and its party is awake: %v", answer.Code, parties.Has(id))
	}
}
