package party

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

func (v *venue) forecast() *forecastField {
	v.t.Helper()
	synctest.Wait()
	snapshot, err := v.parties.Snapshot(v.t.Context(), v.id, "host", home)
	v.must(err)
	var message struct{ Forecast *forecastField }
	v.must(json.Unmarshal(snapshot.Message, &message))
	return message.Forecast
}

func (p *phone) heard() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.messages
}

var halfHour = wire.PartySettings{Format: "arena", Minutes: 30, HardStop: true, Clock: &wire.Control{InitialMs: 180_000}}

func TestTheExpectedEndMovesWithAHoldAndAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		is := func(when string, want *forecastField) {
			t.Helper()
			if got := v.forecast(); (got == nil) != (want == nil) || got != nil && *got != *want {
				t.Errorf("%s: got %+v, want %+v", when, got, want)
			}
		}
		is("before the start", nil)
		ada := &phone{}
		_, err := v.parties.Join(t.Context(), v.id, ada, guestOf(1), With{})
		v.must(err)
		time.Sleep(time.Minute) // the other guest is then away, so nobody is paired
		v.must(v.act("host", lobby.Command{Type: "start", Settings: &halfHour}))
		is("at the start", &forecastField{EndsBy: time.Now().Add(30 * time.Minute).UnixMilli()})

		time.Sleep(time.Minute)
		before := ada.heard()
		if time.Sleep(9 * time.Minute); ada.heard() != before {
			t.Error("a forecast that stands was sent again")
		}
		v.must(v.act("host", lobby.Command{Type: "hold"}))
		time.Sleep(time.Hour)
		is("on hold", &forecastField{LeftMs: 20 * 60_000})
		v.must(v.act("host", lobby.Command{Type: "hold", On: new(false)}))
		is("resumed", &forecastField{EndsBy: time.Now().Add(20 * time.Minute).UnixMilli()})

		v.stop()
		time.Sleep(time.Hour)
		v.start()
		is("after an outage", &forecastField{LeftMs: 20 * 60_000})
		v.must(v.act("host", lobby.Command{Type: "finish"}))
		is("finished", nil)
	})
}

func TestAPlanCountsThoseWhoAreHereAndChangesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 5)
		time.Sleep(time.Minute)
		for member := range lobby.MemberID(3) {
			v.must(v.act(guestOf(member+1), lobby.Command{Type: "rest", On: new(false)}))
		}
		plan := func(settings wire.PartySettings) Plan {
			plan, err := v.parties.Plan(t.Context(), v.id, "host", settings, time.Now().Add(2*time.Hour))
			v.must(err)
			return plan
		}
		if p := plan(wire.PartySettings{Format: "roundRobin", Clock: halfHour.Clock}); p.Players != 5 || p.Forecast.MostGames != 4 {
			t.Errorf("for everyone: %+v", p)
		}
		if p := plan(wire.PartySettings{Format: "roundRobin", Clock: halfHour.Clock, PresentOnly: true}); p.Players != 3 || p.Forecast.MostGames != 2 {
			t.Errorf("for those here: %+v", p)
		}
		for _, refused := range []wire.PartySettings{{Format: "roundRobin"}, {Format: "chess"}, {Format: "swiss", Rounds: 3, Clock: halfHour.Clock, PresentOnly: true}} {
			if p := plan(refused); p.Refusal == nil || p.Forecast != nil || len(p.Offers) == 0 {
				t.Errorf("for %+v: %+v", refused, p)
			}
		}
		if _, err := v.parties.Plan(t.Context(), v.id, guestOf(1), halfHour, time.Time{}); err == nil || refusal.Of(err).Code != refusal.NotAllowed {
			t.Errorf("a guest gets %v", err)
		}
		if v.see().Tournament != nil {
			t.Error("a plan started a tournament")
		}
	})
}

func TestAGamesLengthIsReadFromItsClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		_, err := v.parties.Join(t.Context(), v.id, &phone{}, guestOf(1), With{})
		v.must(err)
		v.must(v.act(guestOf(1), lobby.Command{Type: "challenge", Member: 2}))
		v.must(v.act(guestOf(2), lobby.Command{Type: "accept", Member: 1}))
		match := v.see().Games[0]
		lasted := func() (length time.Duration) {
			synctest.Wait()
			v.must(v.parties.Do(t.Context(), v.id, func(p *party) error {
				length, _ = p.played(time.Now())(p.lobby.Match(match.ID))
				return nil
			}))
			return length
		}
		for ply, text := range strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x") {
			time.Sleep(5 * time.Second)
			// The clocks start after the first two moves.
			if got, want := lasted(), time.Duration(max(ply-1, 0))*5*time.Second; got != want {
				t.Errorf("before ply %d: %v, want %v", ply, got, want)
			}
			move, err := game.ParseMove(text)
			v.must(err)
			v.must(v.rooms.Act(t.Context(), match.Room, guestOf([]lobby.MemberID{match.Players.E, match.Players.R}[ply%2]), table.Move{Ply: ply, Move: move}))
		}
		if time.Sleep(time.Minute); lasted() != 35*time.Second {
			t.Errorf("once it is over: %v", lasted())
		}
	})
}
