package party

import (
	"testing"
	"testing/synctest"

	"siam/game"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// The venue searches for no starts, so rules that the book lacks have none.
func TestFairStartsAreRefusedUnderRulesThatHaveNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		rules, err := game.ParseRules("blocked=a2,e4")
		v.must(err)
		settings := wire.PartySettings{Format: "knockout", Games: 2, Rules: rules, Clock: &wire.Control{InitialMs: 60_000}, FairStart: true}
		if err := v.act("host", lobby.Command{Type: "start", Settings: &settings}); refusal.Of(err).Code != refusal.BadMessage {
			t.Fatalf("got %v, want a refusal", err)
		}

		settings.FairStart = false
		v.must(v.act("host", lobby.Command{Type: "start", Settings: &settings}))
		for range 2 {
			v.must(v.act("host", lobby.Command{Type: "correct", Game: v.see().Games[0].ID, Outcome: lobby.Draw}))
		}
		v.see()
		v.must(v.act(guestOf(1), lobby.Command{Type: "ready"}))
		v.must(v.act(guestOf(2), lobby.Command{Type: "ready"}))
		if decider := v.see().Games[0]; decider.Leg != lobby.DeciderLeg || decider.Room == "" || decider.Clock.InitialMs != 30_000 {
			t.Errorf("the decider does not begin from the usual start: %+v", decider)
		}
	})
}
