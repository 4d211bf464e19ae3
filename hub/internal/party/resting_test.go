package party

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
)

// slowMover is a computer that thinks for ten seconds and plays its first move.
type slowMover struct{}

func (slowMover) Think(ctx context.Context, rules game.Rules, p game.Position, moves []game.Move, _ int, _ time.Duration) (game.Move, error) {
	for _, move := range moves {
		p, _, _ = rules.Play(p, move)
	}
	select {
	case <-time.After(10 * time.Second):
		return rules.AppendMoves(nil, p)[0], nil
	case <-ctx.Done():
		return game.Move{}, ctx.Err()
	}
}

// computersArena returns the games of an arena of four computers.
func (v *venue) computersArena() []gameField {
	for range 4 {
		v.must(v.act("host", lobby.Command{Type: "bot", Level: 1}))
	}
	v.must(v.act("host", begin(lobby.Arena)))
	return v.see().Games
}

// writesIn counts what is stored while some time passes.
func (v *venue) writesIn(d time.Duration) int {
	count := func() int {
		synctest.Wait()
		v.journal.mu.Lock()
		defer v.journal.mu.Unlock()
		return v.journal.writes
	}
	before := count()
	time.Sleep(d)
	return count() - before
}

func TestAPartyThatIsLeftRestsUntilSomeoneReturns(t *testing.T) {
	returns := map[string]func(*venue, []gameField){
		"a listener": func(v *venue, _ []gameField) { v.connect("wall") },
		"a reader":   func(v *venue, _ []gameField) { v.see() },
		"a restart":  func(v *venue, _ []gameField) { v.stop(); v.start(); v.connect("host") },
		"a reader of the standings": func(v *venue, _ []gameField) {
			_, err := v.parties.CSV(v.t.Context(), v.id, home, 0, nil)
			v.must(err)
		},
		"a reader of the season": func(v *venue, _ []gameField) {
			_, err := v.parties.Season(v.t.Context(), v.id, "", home, 0)
			v.must(err)
		},
		"a reader of a game": func(v *venue, _ []gameField) { v.must(v.parties.Attend(v.t.Context(), v.id, home)) },
		"a spectator": func(v *venue, games []gameField) {
			_, err := v.rooms.Join(v.t.Context(), games[0].Room, &phone{}, room.Visit{})
			v.must(err)
		},
	}
	for name, comeBack := range returns {
		for _, absence := range []time.Duration{5 * time.Second, 10 * time.Minute} {
			synctest.Test(t, func(t *testing.T) {
				v := newVenue(t, 0)
				games := v.computersArena()
				time.Sleep(restWait + time.Second)
				if writes := v.writesIn(absence); writes > 0 {
					t.Fatalf("%d writes with nobody there", writes)
				}
				inMemory := v.parties.Has(v.id) || slices.ContainsFunc(games, func(g gameField) bool { return v.rooms.Has(g.Room) })
				if absence > time.Minute && inMemory || len(v.journal.Awake(lobby.Kind))+len(v.journal.Awake("room")) > 0 {
					t.Fatal("it stays in memory, or would be loaded again")
				}

				comeBack(v, games)
				v.writesIn(time.Second)
				if writes := v.writesIn(10 * time.Second); writes != len(games) {
					t.Errorf("%s after %v: %d moves in %d games", name, absence, writes, len(games))
				}
				if state, left := v.tournament(); state != "running" || left != time.Hour-restWait-11*time.Second || len(v.see().Results) > 0 {
					t.Errorf("%s after %v: it is %s with %v left", name, absence, state, left)
				}
			})
		}
	}
}

func TestOneSpectatorKeepsAPartyGoing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 0)
		spectator, err := v.rooms.Join(t.Context(), v.computersArena()[0].Room, &phone{}, room.Visit{})
		v.must(err)
		time.Sleep(2 * restWait)
		spectator.Leave()
		time.Sleep(restWait - 15*time.Second)
		if v.writesIn(14*time.Second) == 0 {
			t.Error("it rests too soon")
		}
		time.Sleep(2 * time.Second)
		if v.writesIn(time.Minute) > 0 {
			t.Error("it does not rest")
		}
	})
}

func TestAGuestsClockStandsWhileThePartyRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 1)
		v.must(v.act("host", lobby.Command{Type: "bot", Level: 1}))
		v.must(v.act("host", begin(lobby.Arena)))
		listener, err := v.parties.Join(t.Context(), v.id, &phone{}, "1", With{})
		v.must(err)
		v.must(v.act("1", lobby.Command{Type: "ready"}))
		id := v.see().Games[0].Room
		listener.Leave()
		time.Sleep(10 * time.Minute)
		if v.parties.Has(v.id) || v.rooms.Has(id) {
			t.Error("it stays in memory")
		}
		if s := v.see(); len(s.Results) > 0 || s.Tournament.State != "waiting" {
			t.Errorf("after ten minutes: %+v", s)
		}
	})
}
