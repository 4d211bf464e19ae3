package table

import (
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

func slowSetup(days int) Setup { return SetupOf(wire.NewRoom{Clock: &wire.Control{Days: days}}, ada) }

func (s *story) pass(d time.Duration) { s.now = s.now.Add(d) }

func TestEachMoveOfASlowGameHasItsDays(t *testing.T) {
	s := seated(t, slowSetup(3))
	full := (3 * day).Milliseconds()
	s.is(s.Snapshot(ada, s.now).Control.E, wire.Control{InitialMs: full, Days: 3})
	s.is(s.Awake(), false)
	s.pass(2 * day)
	s.do(ada, s.move("@a1N"))
	s.pass(2 * day)
	s.is(s.leftAt(s.now), [2]int64{full, full / 3})
	s.do(bo, s.move("@a5S"))
	s.is(s.leftAt(s.now), [2]int64{full, full})
	s.pass(3*day - time.Millisecond)
	s.is(s.do("", Timeout{}), "")
	s.pass(time.Millisecond)
	s.is(s.do("", Timeout{}), "ended")
	s.is(*s.Game.Result.Winner, game.Rhinos)
	s.is(s.Game.Result.Reason, ByTime)
}

func TestAFirstMoveThatNeverComesCallsASlowGameOff(t *testing.T) {
	for moves := range 2 {
		s := open(t, slowSetup(1))
		s.do(ada, Sit{game.Elephants, "Ada"})
		s.pass(5 * day)
		s.do(bo, Sit{game.Rhinos, "Bo"})
		if moves > 0 {
			s.do(ada, s.move("@a1N"))
		}
		s.is(s.do("", Timeout{}), "")
		s.pass(day)
		s.is(s.do("", Timeout{}), "ended")
		s.is(*s.Game.Result, Result{Reason: ByAbandonment})
		s.is(s.Score, [2]float64{})
	}
}

func TestBeingAwayFromASlowGameCostsNothing(t *testing.T) {
	s := open(t, slowSetup(7))
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.left[game.Elephants] = s.now
	s.pass(6 * day)
	s.refuses(cy, Unseat{game.Elephants}, refusal.NotAllowed)
	s.do(bo, Sit{game.Rhinos, "Bo"})
	s.pass(6 * day)
	s.refuses(bo, Unseat{game.Elephants}, refusal.NotAllowed)
	s.do(ada, s.move("@a1N"))
	s.do(bo, s.move("@a5S"))
	s.pass(6 * day)
	s.refuses(bo, Claim{}, refusal.NotAllowed)

	s.do(ada, Propose{Pause})
	s.do(bo, Accept{Pause})
	s.pass(30 * day)
	s.refuses(bo, Claim{}, refusal.NotAllowed)
	s.is(s.do(bo, Propose{Resume}), "resumed")
	deadline, _ := s.Table.Deadline(0)
	s.is(deadline.Sub(s.now), 7*day)

	s.do(bo, Resign{})
	s.pass(7 * day)
	s.is(s.do(cy, Unseat{game.Elephants}), "stood")
}

func TestATurnHasOneWarning(t *testing.T) {
	for days, left := range map[int]time.Duration{1: 4 * time.Hour, 3: 12 * time.Hour, 7: day} {
		s := seated(t, slowSetup(days))
		wake := func() time.Duration { return s.Summary(New(s.ID)).Wake.Sub(s.now) }
		s.is(wake(), s.perMove()-left)
		s.is(s.do("", Warn{}), "")
		s.pass(wake())
		s.is(s.do("", Warn{}), "warned")
		s.is(s.do("", Warn{}), "")
		s.is(wake(), left)
		s.do(ada, s.move("@a1N"))
		s.is(wake(), s.perMove()-left)
	}
}

func TestASlowClockThatCannotBeIsRefused(t *testing.T) {
	for body, want := range map[string]string{
		`{"clock":{"daysPerMove":3,"initialMs":259200000}}`:            "<nil>",
		`{"clock":{"daysPerMove":2}}`:                                  `the field "clock.daysPerMove" must be one of 1, 3, 7`,
		`{"clock":{"daysPerMove":-1,"initialMs":5000}}`:                `the field "clock.daysPerMove" must be one of 1, 3, 7`,
		`{"clock":{"daysPerMove":1,"initialMs":5000}}`:                 `the field "clock" takes either daysPerMove, or initialMs and incrementMs`,
		`{"clock":{"daysPerMove":1},"rhinoClock":{"initialMs":60000}}`: "a game of days a move has no time odds",
	} {
		_, err := wire.ReadNewRoom([]byte(body))
		(&story{T: t}).is(err, want)
	}
}
