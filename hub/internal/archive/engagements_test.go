package archive

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream/event"
	"siam/views/text"
)

func TestAGuestIsEngagedWhereSomethingCanBeLost(t *testing.T) {
	a, _, _ := series(t, 0, 0)
	me, other := &table.Player{Guest: "me", Name: "Me"}, &table.Player{Guest: "bo", Name: "Bo"}
	timed := table.Setup{Control: &[2]table.Control{{InitialMs: 60_000}, {InitialMs: 60_000}}}
	open := func(id string, ago time.Duration, o table.Opening) {
		o.Start = game.Start()
		events, err := o.Events(time.Now().Add(-ago))
		must(t, err)
		_, err = room.Streams.CreateAs(t.Context(), a.journal, id, events)
		must(t, err)
	}
	want := func(except, rooms string) {
		t.Helper()
		got, err := a.EngagementsOf(t.Context(), guest.Alone("me"), except)
		if err != nil || strings.Join(got.Rooms, " ") != rooms {
			t.Fatalf("got %v (%v), want %q", got, err, rooms)
		}
	}
	over := &table.Result{Reason: table.ByAgreement}
	open("computer", 0, table.Opening{Seats: [2]*table.Player{me, table.Bot(1)}})
	open("oneDevice", 0, table.Opening{Seats: [2]*table.Player{me, me}})
	open("forgotten", 2*invitationLife, table.Opening{Seats: [2]*table.Player{me, nil}})
	open("longOver", time.Hour, table.Opening{Seats: [2]*table.Player{me, other}, Result: over})
	open("strangers", 0, table.Opening{Setup: timed, Seats: [2]*table.Player{other, table.Bot(1)}})
	want("", "")

	open("timed", 0, table.Opening{Setup: timed, Seats: [2]*table.Player{other, me}})
	open("myMove", 48*time.Hour, table.Opening{Seats: [2]*table.Player{me, other}})
	open("justOver", 0, table.Opening{Seats: [2]*table.Player{me, other}, Result: over})
	open("theirMove", 0, table.Opening{Seats: [2]*table.Player{other, me}})
	want("", "timed justOver myMove")
	want("timed", "justOver myMove theirMove")
}

func TestAPartyThatWasStoredWithoutItsMembersGetsThem(t *testing.T) {
	a, db, _ := series(t, 0, 0)
	changes := lobby.Open("", "host", "key")
	joined, err := lobby.New("party").Decide("me", lobby.Command{Type: "join", Name: "Me"}, lobby.Moment{})
	must(t, err)
	_, err = party.Streams.CreateAs(t.Context(), a.journal, "party", event.Stamp(time.Now(), append(changes, joined...)))
	must(t, err)
	parties := func() string {
		got, err := a.EngagementsOf(t.Context(), guest.Alone("me"), "")
		must(t, err)
		return fmt.Sprint(got.Parties)
	}
	fresh := parties()

	// This is how schema 1 left it.
	_, err = db.Exec(`DELETE FROM members; UPDATE streams SET summary = NULL`)
	must(t, err)
	bare := parties()
	_, err = party.Streams.Summarise(t.Context(), a.journal, "party")
	must(t, err)
	if got := fresh + bare + parties(); got != "[party][][party]" {
		t.Errorf("fresh, bare and summarised, the guest's parties are %s", got)
	}
}

func TestAGameThatWasCalledOffIsNoDraw(t *testing.T) {
	played := table.New("id")
	events, err := table.Opening{
		Setup: table.Setup{Start: game.Start()}, Seats: [2]*table.Player{{Guest: "ada"}, {Guest: "bo"}},
		Result: &table.Result{Reason: table.ByAbandonment}, Unscored: true,
	}.Events(time.Now())
	must(t, err)
	for _, e := range events {
		played.Apply(e)
	}
	if card := resultCard("id", played.Card(), guest.Alone("ada")); !card.CalledOff {
		t.Errorf("its card is %+v", card)
	}
	record := recordOf(played, played.Game, text.English)
	for _, r := range []game.Record{record, importAndExport(t, record)} {
		if r.Result != game.Unfinished || terminationIn(r.Tags) != table.ByAbandonment {
			t.Errorf("its record is\n%s", r)
		}
	}
	record.Result = game.Drawn
	if kept := importAndExport(t, record); kept.Result != game.Drawn {
		t.Errorf("a record that was saved with half points comes back as\n%s", kept)
	}
}
