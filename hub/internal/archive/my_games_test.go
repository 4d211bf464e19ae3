package archive

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// storeRoom stores a room that was opened at a time, with a number of days a move or none.
func storeRoom(t *testing.T, a *Archive, id string, at time.Time, days int, opening table.Opening) {
	opening.Start = game.Start()
	if days > 0 {
		opening.Setup = table.SetupOf(wire.NewRoom{Clock: &wire.Control{Days: days}}, "")
	}
	events, err := opening.Events(at)
	must(t, err)
	_, err = room.Streams.CreateAs(t.Context(), a.journal, id, events)
	must(t, err)
}

// serveUntil records that the server has had no further outage by a time.
func serveUntil(t *testing.T, a *Archive, at time.Time) {
	must(t, a.journal.SignOff(t.Context(), at))
	must(t, a.journal.SignOn(t.Context(), at))
}

func TestWaitingGamesComeFirstAndPagesHoldEveryGameOnce(t *testing.T) {
	a, _, _ := series(t, 8, 1)
	me, friend, now := &table.Player{Guest: "bo", Name: "Bo"}, &table.Player{Guest: "cy", Name: "Cy"}, time.Now()
	mine, theirs := table.Opening{Seats: [2]*table.Player{me, friend}}, table.Opening{Seats: [2]*table.Player{friend, me}}
	serveUntil(t, a, now.Add(time.Hour))
	storeRoom(t, a, "sooner", now.Add(-60*time.Hour), 3, mine)
	storeRoom(t, a, "later", now, 1, mine)
	storeRoom(t, a, "untimed", now, 0, mine)
	storeRoom(t, a, "computer", now, 0, table.Opening{Seats: [2]*table.Player{me, table.Bot(1)}})
	const others = finishedStep + 5
	for i := range 2 * others {
		if theirs.Result = nil; i%2 == 0 {
			theirs.Result = &table.Result{Reason: table.ByAgreement}
		}
		storeRoom(t, a, fmt.Sprint("other", i), now, 0, theirs)
	}

	var all []string
	for more := true; more; {
		page, further, err := a.GamesOf(t.Context(), guest.Alone("bo"), len(all), 6)
		must(t, err)
		for _, c := range page {
			all = append(all, fmt.Sprint(c.ID, "/", c.Earlier))
		}
		more = further
	}
	// In the series it is Bo's move too.
	if got := fmt.Sprint(all[:3], all[4]); got != "[sooner/0 later/0 untimed/0]computer/0" {
		t.Errorf("the list begins %v", all[:6])
	}
	if want := 4 + 2*others + 9; len(all) != want || len(slices.Compact(slices.Sorted(slices.Values(all)))) != want {
		t.Errorf("the pages hold %d games, want %d different ones: %v", len(all), want, all)
	}
}

func TestAListedDeadlineAllowsForOutagesThatItsRoomHasYetToHearOf(t *testing.T) {
	a, _, _ := series(t, 0, 0)
	now := time.Now().Truncate(time.Second)
	began := now.Add(-10 * time.Hour)
	must(t, a.journal.SignOn(t.Context(), began.Add(-time.Hour)))
	must(t, a.journal.SignOff(t.Context(), now.Add(-5*time.Hour)))
	must(t, a.journal.SignOn(t.Context(), now.Add(-3*time.Hour)))
	must(t, a.journal.RecordOutage(t.Context(), clock.Outage{Began: began.Add(-time.Hour), Ended: began}))
	serveUntil(t, a, now.Add(time.Hour))
	storeRoom(t, a, "slow", began, 3, table.Opening{Seats: [2]*table.Player{{Guest: "cy", Name: "Cy"}, {Guest: "di", Name: "Di"}}})

	cards, err := a.WaitingFor(t.Context(), guest.Alone("cy"))
	must(t, err)
	if len(cards) != 1 || cards[0].Deadline.Sub(began) != (72+2)*time.Hour {
		t.Errorf("a game that began at %v is listed as %+v", began, cards)
	}
}
