package party

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

func begin(format lobby.Format) lobby.Command {
	return lobby.Command{Type: "start", Settings: &wire.PartySettings{Format: string(format), Minutes: 60, Clock: &wire.Control{InitialMs: 600_000}}}
}

// advance takes one step of a knockout, in which the host forfeits the first
// game and the rhinos resign the others. A step that fails is simply taken again.
func (v *venue) advance(s seen) {
	// With a guest there, deadlines are not put off for want of anyone to meet them.
	_, _ = v.parties.Join(v.t.Context(), v.id, &phone{}, "1", With{})
	if s.Tournament == nil {
		_ = v.act("host", begin(lobby.Knockout))
		return
	}
	if len(s.Games) == 0 {
		return
	}
	switch game := s.Games[0]; {
	case game.Stage == lobby.Called:
		_ = v.act(guestOf(game.Players.E), lobby.Command{Type: "ready"})
		_ = v.act(guestOf(game.Players.R), lobby.Command{Type: "ready"})
	case game.ID == 1:
		_ = v.act("host", lobby.Command{Type: "forfeit", Game: 1, Member: game.Players.R})
	default:
		_ = v.rooms.Act(v.t.Context(), game.Room, guestOf(game.Players.R), table.Resign{})
	}
}

func TestAKnockoutSurvivesAFailureAtEveryWrite(t *testing.T) {
	for _, fault := range []string{"a crash", "a full disk", "a lost answer"} {
		for failAt, failed := 1, true; failed; failAt++ {
			synctest.Test(t, func(t *testing.T) {
				v := newVenue(t, 4)
				synctest.Wait()
				v.journal.writes, v.journal.failAt, v.journal.answerLost = 0, failAt, fault == "a lost answer"
				failed = false
				s := v.see()
				for step := 0; s.Tournament == nil || s.Tournament.State != "finished"; step++ {
					if step == 50 {
						t.Fatalf("%s at write %d: stalled at %+v", fault, failAt, s)
					}
					v.advance(s)
					if synctest.Wait(); v.journal.isFailing() {
						failed = true
						v.suffer(fault)
					}
					s = v.see()
				}
				v.checkRooms(fmt.Sprintf("%s at write %d", fault, failAt), s)
			})
		}
	}
}

// suffer lets a fault last longer than any deadline.
func (v *venue) suffer(fault string) {
	if fault == "a crash" {
		v.stop()
		defer v.start()
	}
	time.Sleep(2 * lobby.ReadyWait)
	v.journal.mend()
	time.Sleep(2 * stream.RetryPause)
}

// checkRooms holds that three games were played, each in one room that agrees with the party.
func (v *venue) checkRooms(what string, s seen) {
	synctest.Wait()
	if len(s.Results) != 3 || v.journal.Len() > 4 {
		v.t.Errorf("%s: %d results, and %d streams", what, len(s.Results), v.journal.Len())
	}
	for _, game := range s.Results {
		if game.Outcome != lobby.ElephantsWin || game.Reason != "resign" && game.Reason != "forfeit" {
			v.t.Errorf("%s: game %d ended %q by %s", what, game.ID, game.Outcome, game.Reason)
		}
		view, err := v.rooms.View(v.t.Context(), game.Room)
		if err != nil || view.Playing() || outcomeOf(*view.Game.Result) != game.Outcome {
			v.t.Errorf("%s: the room of game %d has %+v, %v", what, game.ID, view.Game.Result, err)
		}
	}
}

// inPlay returns the game of two guests, of whom only the rhinos have its room open.
func (v *venue) inPlay() gameField {
	v.must(v.act("host", begin(lobby.Arena)))
	v.must(v.act("1", lobby.Command{Type: "ready"}))
	v.must(v.act("2", lobby.Command{Type: "ready"}))
	game := v.see().Games[0]
	v.seated = &phone{}
	_, err := v.rooms.Join(v.t.Context(), game.Room, v.seated, room.Visit{Guest: guestOf(game.Players.R)})
	v.must(err)
	return game
}

func TestAGuestInTheirRoomIsPresentAndOneWhoNeverMovesSitsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		game := v.inPlay()
		time.Sleep(2 * linger)
		if s := v.see(); s.Members[game.Players.E-1].Here || !s.Members[game.Players.R-1].Here {
			t.Errorf("who is here: %+v", s.Members)
		}
		time.Sleep(lobby.FirstMoveWait)
		if s := v.see(); len(s.Results) != 1 || s.Results[0].Outcome != lobby.RhinosWin || !s.Members[game.Players.E-1].Resting {
			t.Errorf("after the deadline: %+v", s)
		}
	})
}

func TestACrowdsArrivalIsToldInBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, wall := newVenue(t, 0), &phone{}
		listener, err := v.parties.Join(t.Context(), v.id, wall, "wall", With{Boards: true})
		v.must(err)
		for i := range 100 {
			v.must(v.act(guestOf(lobby.MemberID(i+1)), lobby.Command{Type: "join", Name: "Ada"}))
		}
		time.Sleep(2 * broadcastPause)
		if synctest.Wait(); wall.messages < 3 || wall.messages > 4 {
			t.Errorf("the wall was sent %d messages", wall.messages)
		}

		listener.Leave()
		time.Sleep(5 * time.Minute)
		if v.parties.Has(v.id) {
			t.Error("a party with nobody in it stays in memory")
		}
	})
}
