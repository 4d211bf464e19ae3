package table

import (
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

func (s *story) clocks() [2]int64 { return s.leftAt(s.now) }

func TestClocksStartOnceEachSideHasMoved(t *testing.T) {
	s := seated(t, timed(time.Minute, 2*time.Second))
	s.wait(time.Hour)
	s.play("@a1N")
	s.wait(time.Hour)
	s.is(s.do("", Timeout{}), "")
	s.play("@a5S")
	s.is(s.clocks(), [2]int64{60_000, 60_000})
	s.wait(10 * time.Second)
	s.is(s.clocks(), [2]int64{50_000, 60_000})
	s.play("a1E")
	s.is(s.clocks(), [2]int64{52_000, 60_000})
	s.is(*s.Clock(s.now).Running, game.Rhinos)

	s.wait(time.Minute - time.Millisecond)
	s.is(s.do("", Timeout{}), "")
	s.wait(time.Millisecond)
	s.do("", Timeout{})
	s.is(s.result(), "e time")
	s.wait(time.Hour)
	s.is(s.clocks(), [2]int64{52_000, 0})
}

func TestLagIsCreditedWithinBounds(t *testing.T) {
	for _, c := range []struct {
		lag, took time.Duration
		left      int64
	}{
		{200 * time.Millisecond, time.Second, 59_200},
		{time.Hour, time.Second, 59_500},
		{400 * time.Millisecond, 100 * time.Millisecond, 60_000},
		{300 * time.Millisecond, 60_200 * time.Millisecond, 100},
	} {
		s := seated(t, timed(time.Minute, 0))
		s.play("@a1N", "@a5S")
		s.lag = c.lag
		s.wait(c.took)
		s.is(s.do("", Timeout{}), "")
		s.play("a1E")
		s.is(s.clocks()[game.Elephants], c.left)
	}
}

func TestAnOutageIsChargedToNobody(t *testing.T) {
	s := seated(t, timed(time.Minute, 0))
	s.is(s.do("", StartClock{}), "")
	s.play("@a1N", "@a5S")
	s.wait(5 * time.Second)
	s.play("a1E")
	s.wait(time.Hour)
	s.is(s.do("", StartClock{}), "clockReset")
	s.is(s.clocks(), [2]int64{55_000, 60_000})
}

func TestAPauseStopsTheClocks(t *testing.T) {
	s := seated(t, timed(time.Minute, 0))
	s.play("@a1N", "@a5S")
	s.refuses(ada, Propose{Resume}, refusal.NotAllowed)
	s.do(ada, Propose{Pause})
	s.wait(7 * time.Second)
	s.do(bo, Accept{Pause})
	s.wait(time.Hour)
	s.is(s.do("", Timeout{}), "")
	s.is(s.Awake(), false)
	s.refuses(ada, s.move("a1E"), refusal.NotPlaying)
	s.agree(Resume, bo, ada)
	s.wait(time.Second)
	s.is(s.clocks(), [2]int64{52_000, 60_000})
}

func TestATakebackGivesTheTimeBack(t *testing.T) {
	s := seated(t, timed(time.Minute, 5*time.Second))
	s.play("@a1N", "@a5S")
	s.wait(20 * time.Second)
	s.play("a1E", "a5E")
	s.agree(Takeback, ada, bo)
	s.is(s.Game.Moves(), "[@a1N @a5S]")
	s.is(s.clocks(), [2]int64{60_000, 60_000})
}

func TestTimeOddsFollowThePlayer(t *testing.T) {
	s := seated(t, Setup{Control: &[2]Control{{InitialMs: 60_000, IncrementMs: 0}, {InitialMs: 300_000, IncrementMs: 0}}})
	s.do(ada, Resign{})
	s.agree(Rematch, ada, bo)
	s.is(s.Seats[game.Elephants].Name, "Bo")
	s.is(s.clocks(), [2]int64{300_000, 60_000})
}

func TestAFirstMoveHasADeadline(t *testing.T) {
	s := seated(t, Setup{Party: "party", FirstMoveMs: 30_000})
	s.wait(29 * time.Second)
	s.is(s.Clock(s.now).FirstMoveMs, 1000)
	s.play("@a1N")
	s.wait(30 * time.Second)
	s.do("", Timeout{})
	s.is(s.result(), "e abandoned")
}
