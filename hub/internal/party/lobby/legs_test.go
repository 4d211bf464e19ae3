package lobby

import (
	"testing"

	"siam/hub/internal/room/table"
)

func TestATwoGameTieIsSettledByItsScoreAndThenByADecider(t *testing.T) {
	const first, second, nobody, decidersRhinos = 0, 1, 2, 3 // by the sides of the first game
	for _, c := range []struct {
		outcomes []Outcome
		winner   int
	}{
		{[]Outcome{ElephantsWin, RhinosWin}, first},
		{[]Outcome{Draw, ElephantsWin}, second},
		{[]Outcome{ElephantsWin, BothLose}, first},
		{[]Outcome{BothLose, BothLose}, nobody},
		{[]Outcome{ElephantsWin, ElephantsWin, RhinosWin}, decidersRhinos},
		{[]Outcome{Draw, Draw, Draw}, decidersRhinos},
		{[]Outcome{Draw, Draw, BothLose}, nobody},
	} {
		e := newEvening(t, 1, "Ada", "Bo")
		e.start(Settings{Format: Knockout, Games: 2})
		for i, outcome := range c.outcomes {
			equal(t, "games at once, and the leg", [2]int{len(e.Live), e.Live[0].Leg}, [2]int{1, i + 1})
			e.play(e.Live[0], outcome)
		}
		winners := []MemberID{e.Match(1).Players[0], e.Match(1).Players[1], 0, e.Match(len(c.outcomes)).Players[1]}
		equal(t, "finished", e.Current.Finished, true)
		equal(t, "winner", e.Current.Bracket().final().Winner, winners[c.winner])
	}
}

func TestADeciderHasAFairStartAndHalfTheClock(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.start(Settings{Format: Knockout, Games: 2})
	e.play(e.Live[0], ElephantsWin)
	e.play(e.Live[0], ElephantsWin)
	decider := e.Live[0]
	equal(t, "a fair start of its own", decider.Settings.FairStart && decider.Follows == 0, true)
	equal(t, "its clock", *decider.Settings.Clock, table.Control{InitialMs: 90_000, IncrementMs: 1000})
	equal(t, "the tournament's clock", *e.Current.Clock, *usual().Clock)

	e.do(host, Command{Type: "correct", Game: 1, Outcome: Draw})
	equal(t, "the decider of a tie that is no longer level", decider.Stage, Cancelled)
	equal(t, "finished", e.Current.Finished, true)
}

func TestARoundRobinPutsOffTheSecondGameOfOneWhoSitsOut(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.start(Settings{Format: RoundRobin, Games: 2})
	first := e.Live[0]
	e.play(first, Draw)
	e.do("Ada", Command{Type: "rest"})
	equal(t, "games", len(e.Live), 0)
	e.do("Ada", Command{Type: "rest", On: off})
	equal(t, "the game that it follows", e.Live[0].Follows, first.ID)
	e.do("Ada", Command{Type: "rest"})
	e.pass(ReadyWait)
	awarded := e.Matches[len(e.Matches)-1]
	equal(t, "sides", awarded.Players, [2]MemberID{first.Players[1], first.Players[0]})
	equal(t, "winner", awarded.Winner(), e.who("Bo").ID)
}
