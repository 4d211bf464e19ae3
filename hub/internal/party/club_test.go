package party

import (
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/party/lobby"
)

const week = 7 * 24 * time.Hour

func (j *failingJournal) written() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.writes
}

// A party has no timer but its goroutine's, which ends when it leaves memory.
func TestAClubWithNobodyConnectedCostsNothing(t *testing.T) {
	for name, leave := range map[string]func(*venue){
		"after the evening's end": func(v *venue) { v.inPlayAndGone(); v.must(v.act("host", lobby.Command{Type: "adjourn"})) },
		"in mid-game":             (*venue).inPlayAndGone,
		"in mid-call":             func(v *venue) { v.must(v.act("host", begin(lobby.RoundRobin))) },
		"with a claim waiting":    func(v *venue) { v.must(v.act("new phone", lobby.Command{Type: "claim", Member: 1})) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				v := newVenue(t, 2)
				leave(v)
				time.Sleep(5 * time.Minute)
				synctest.Wait()
				writes := v.journal.written()
				check := func(when string) {
					if v.parties.Has(v.id) || v.journal.written() != writes || len(v.journal.Awake(lobby.Kind)) > 0 {
						t.Errorf("%s: in memory %v, %d more writes, loaded at start-up %v",
							when, v.parties.Has(v.id), v.journal.written()-writes, v.journal.Awake(lobby.Kind))
					}
				}
				check("after five minutes")
				time.Sleep(2 * lobby.ClaimLife)
				check("an hour later")
				v.stop()
				time.Sleep(week)
				v.start()
				time.Sleep(time.Minute)
				check("after a restart")
			})
		})
	}
}

// inPlayAndGone starts a game of a knockout, whose players then close their phones.
func (v *venue) inPlayAndGone() {
	v.must(v.act("host", begin(lobby.Knockout)))
	v.must(v.act("1", lobby.Command{Type: "ready"}))
	v.must(v.act("2", lobby.Command{Type: "ready"}))
}

func TestAPartyResumedAWeekLaterBeginsANewEvening(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		v.inPlayAndGone()
		v.must(v.act("host", lobby.Command{Type: "correct", Game: 1, Outcome: lobby.ElephantsWin}))
		for _, pause := range []time.Duration{time.Hour, week} {
			synctest.Wait()
			v.stop()
			time.Sleep(pause)
			v.start()
			_, err := v.parties.Resume(t.Context(), v.id)
			v.must(err)
			season, err := v.parties.Season(t.Context(), v.id, "host", home, 0)
			v.must(err)
			if s, later := v.see(), pause == week; (s.Tournament == nil) != later || s.Members[0].Absent != later || len(season.Rows) != 2 {
				t.Errorf("after %v: %+v, and the table %+v", pause, s, season.Rows)
			}
		}
	})
}
