package archive

import (
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream/event"
)

func TestOpponentsInARematchWithNoMoveAreRivals(t *testing.T) {
	a, _, _ := series(t, 1, 0)
	if a.Rivals(t.Context(), guest.Alone("phone"), guest.Alone("bo")) == nil {
		t.Error("they may be joined")
	}
	must(t, a.Rivals(t.Context(), guest.Alone("phone"), guest.Alone("cy")))
}

func TestThePictureOfAnEarlierGameHasThatGamesRules(t *testing.T) {
	a, _, _ := series(t, 0, 0)
	seats := [2]*table.Player{{Guest: "ada"}, {Guest: "bo"}}
	events, err := table.Opening{Setup: table.Setup{Start: game.Start()}, Seats: seats, Result: &table.Result{Reason: table.ByAgreement}}.Events(time.Now())
	must(t, err)
	rematch := table.NewGame{Terms: &table.Terms{Rules: game.Rules{EntryPush: true}}}
	_, err = room.Streams.CreateAs(t.Context(), a.journal, "other", append(events, event.Stamp(time.Now(), []table.Change{rematch})...))
	must(t, err)
	scene, err := a.Scene(t.Context(), "other", new("1"), nil)
	if err != nil || scene.Rules != (game.Rules{}) {
		t.Errorf("it has %+v (%v)", scene.Rules, err)
	}
}

func TestASharedSeatCallsItsNewcomerAsItDoesItsHolder(t *testing.T) {
	card := table.Card{
		Position: game.Start(), Seats: [2]*table.Player{{Guest: "ada"}, {Guest: "bo"}},
		Newcomers: []table.Newcomer{{Guest: "safari", Holder: "ada"}},
	}
	if got := urgency(card, guest.Alone("safari"), time.Now()); got != gameInDays {
		t.Errorf("the urgency is %d", got)
	}
}
