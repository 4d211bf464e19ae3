package party

import (
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

func (v *venue) connect(who ...guest.ID) (phones []*phone) {
	for _, id := range who {
		phones = append(phones, &phone{})
		_, err := v.parties.Join(v.t.Context(), v.id, phones[len(phones)-1], id, With{})
		v.must(err)
	}
	return phones
}

// tournament returns the state of a timed tournament, and the time that it has left.
func (v *venue) tournament() (string, time.Duration) {
	synctest.Wait()
	snapshot, err := v.parties.Snapshot(v.t.Context(), v.id, "host", home)
	v.must(err)
	var s struct {
		Now        int64
		Tournament struct {
			State string
			Ends  int64
		}
	}
	v.must(json.Unmarshal(snapshot.Message, &s))
	return s.Tournament.State, time.Duration(s.Tournament.Ends-s.Now) * time.Millisecond
}

func TestATimedTournamentGetsBackAnOutageAndNoMore(t *testing.T) {
	for name, outage := range map[string]func(*venue){
		"a restart":   func(v *venue) { v.stop(); time.Sleep(time.Hour); v.start() },
		"a freeze":    func(v *venue) { v.journal.Jump(time.Hour) },
		"a step back": func(v *venue) { v.journal.Jump(-time.Hour) },
	} {
		synctest.Test(t, func(t *testing.T) {
			v := newVenue(t, 2)
			phones := v.connect("1", "2")
			v.inPlay()
			time.Sleep(40 * time.Second)
			_, before := v.tournament()
			for _, p := range phones {
				p.fallSilent()
			}
			v.seated.fallSilent()
			outage(v)
			time.Sleep(5 * time.Minute)
			if state, _ := v.tournament(); state != "waiting" || len(v.see().Results) > 0 {
				t.Fatalf("after %s it is %s, with %+v", name, state, v.see().Results)
			}
			v.connect("2")
			if state, left := v.tournament(); state != "running" || (left-before).Abs() > time.Second {
				t.Errorf("after %s it is %s with %v left of %v", name, state, left, before)
			}
		})
	}
}

func TestTheHostsLaptopIsNoSignThatTheWiFiIsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 3)
		v.must(v.act("host", lobby.Command{Type: "join", Name: "Host"}))
		phones := v.connect("host", "1", "2", "3")[1:]
		v.must(v.act("host", begin(lobby.Knockout)))
		v.must(v.act("host", lobby.Command{Type: "ready"}))
		time.Sleep(lobby.ReadyWait - 2*time.Second)
		for _, p := range phones {
			p.fallSilent()
		}
		time.Sleep(time.Minute)
		v.must(v.act("1", lobby.Command{Type: "ready"})) // one tap gets through
		time.Sleep(time.Hour)
		if s := v.see(); s.Tournament.State != "waiting" || len(s.Games) != 2 || len(s.Results) > 0 {
			t.Fatalf("with the Wi-Fi down: %+v", s)
		}
		v.connect("1")
		time.Sleep(lobby.ReadyWait - time.Second)
		if s := v.see(); s.Tournament.State != "running" || len(s.Results) > 0 {
			t.Errorf("with a phone back: %+v", s)
		}
	})
}

func TestAFriendlyGamesClockStandsWhileEveryPhoneIsAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 3)
		bystander := v.connect("3")[0]
		v.must(v.act("1", lobby.Command{Type: "challenge", Member: 2}))
		v.must(v.act("2", lobby.Command{Type: "accept", Member: 1}))
		id := v.see().Games[0].Room
		clock := func() wire.Clock {
			view, err := v.rooms.View(t.Context(), id)
			v.must(err)
			return *view.Clock(v.journal.Now())
		}
		time.Sleep(lobby.FirstMoveWait - time.Second)
		bystander.fallSilent()
		time.Sleep(time.Minute)
		if !clock().Held {
			t.Fatalf("with the Wi-Fi down: %+v, %+v", clock(), v.see())
		}
		v.stop()
		v.start()
		time.Sleep(24 * time.Hour)
		if v.rooms.Has(id) || v.parties.Has(v.id) || !clock().Held {
			t.Fatalf("a day later it is in memory, or runs: %+v", clock())
		}

		v.connect("3")
		time.Sleep(stream.Grace + lobby.FirstMoveWait - time.Second)
		if s := v.see(); len(s.Results) > 0 {
			t.Fatalf("before the players had time to come back: %+v", s)
		}
		time.Sleep(3 * time.Second)
		if s := v.see(); len(s.Results) != 1 {
			t.Errorf("with another phone there all along: %+v", s)
		}
	})
}

func TestAClockThatIsSetBackHoldsUpNoMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		ada := v.connect("1", "2")[0]
		time.Sleep(time.Second)
		v.journal.Jump(-time.Hour)
		time.Sleep(time.Second)
		synctest.Wait()
		before := ada.messages
		v.must(v.act("host", begin(lobby.Knockout)))
		time.Sleep(time.Second)
		if synctest.Wait(); ada.messages == before {
			t.Error("the call has not reached the phone")
		}
	})
}

func TestAnAbandonedGameWithNoClockLetsItsPartyLeaveMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		v.must(v.act("host", lobby.Command{Type: "configure", Settings: &wire.PartySettings{Format: "knockout"}}))
		v.must(v.act("1", lobby.Command{Type: "challenge", Member: 2}))
		v.must(v.act("2", lobby.Command{Type: "accept", Member: 1}))
		g := v.see().Games[0]
		for ply, who := range []lobby.MemberID{g.Players.E, g.Players.R} {
			move, _ := game.ParseMove([]string{"@a1N", "@a5S"}[ply])
			v.must(v.rooms.Act(t.Context(), g.Room, guestOf(who), table.Move{Ply: ply, Move: move}))
		}
		time.Sleep(5 * time.Minute)
		if v.parties.Has(v.id) {
			t.Error("the party is still in memory")
		}
	})
}
