package lobby

import (
	"slices"
	"testing"
	"time"

	"siam/hub/internal/refusal"
)

func TestANoShowLosesAScheduledGameAndSitsOut(t *testing.T) {
	for _, format := range []Format{Knockout, RoundRobin} {
		e := newEvening(t, 1, "Ada", "Bo")
		e.begin(format)
		e.do("Ada", Command{Type: "ready"})
		e.pass(ReadyWait - time.Millisecond)
		equal(t, "stage", e.Match(1).Stage, Called)
		e.pass(time.Millisecond)
		equal(t, "winner", e.Match(1).Winner(), 1)
		equal(t, "Bo sits out", e.who("Bo").Resting, true)
		equal(t, "finished", e.Current.Finished, true)
	}
}

func TestANoShowInAQueueGivesWayToTheNext(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.begin(WinnerStays)
	first, next := e.Live[0], e.Line()[0]
	e.do(e.guestOf(first.Players[0]), Command{Type: "ready"})
	e.pass(ReadyWait)
	equal(t, "first pairing", first.Stage, Cancelled)
	equal(t, "second pairing", e.Live[0].between(first.Players[0], next.ID), true)
}

func TestAMissedFirstMoveSitsTheLoserOut(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Arena)
	m := e.Live[0]
	e.tapReady(m)
	e.commit(e.Report(m, RhinosWin, "abandoned"))
	equal(t, "who sits out", [2]bool{e.Member(m.Players[0]).Resting, e.Member(m.Players[1]).Resting}, [2]bool{true, false})
}

func TestTheWinnerStaysAndADrawClearsTheTable(t *testing.T) {
	e := newEvening(t, 1, numbered(5)...)
	e.begin(WinnerStays)
	first, line := e.Live[0], e.Line()
	e.play(first, RhinosWin)
	equal(t, "the winner meets the next", e.Live[0].Players, [2]MemberID{first.Players[1], line[0].ID})
	equal(t, "the last in line", e.Line()[2].ID, first.Players[0])
	e.play(e.Live[0], Draw)
	equal(t, "two new players", e.Live[0].between(line[1].ID, line[2].ID), true)
}

func TestAnArenaPrefersANewOpponent(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.begin(Arena)
	a, b := e.Live[0], e.Live[1]
	e.play(a, ElephantsWin)
	equal(t, "games while the other goes on", len(e.Live), 1)
	e.play(b, ElephantsWin)
	equal(t, "the winners meet", e.Member(a.Winner()).Match.between(a.Winner(), b.Winner()), true)

	a, b = e.Live[0], e.Live[1]
	e.tapReady(b)
	e.play(a, Draw)
	e.pass(rematchWait)
	equal(t, "a rematch, sides swapped", e.Live[1].Players, [2]MemberID{a.Players[1], a.Players[0]})

	e.tapReady(e.Live[1])
	e.pass(time.Hour)
	e.play(e.Live[0], Draw)
	equal(t, "finished with a game on", e.Current.Finished, false)
	e.play(e.Live[0], Draw)
	equal(t, "finished", e.Current.Finished, true)
}

func TestADrawnKnockoutGameIsReplayedOnce(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	first := e.Live[0]
	e.play(first, Draw)
	replay := e.Live[0]
	equal(t, "sides", replay.Players, [2]MemberID{first.Players[1], first.Players[0]})
	e.play(replay, Draw)
	equal(t, "finished", e.Current.Finished, true)
	equal(t, "the rhinos' rank", e.ranks()[replay.Players[1]], 1)
	equal(t, "the elephants' rank", e.ranks()[replay.Players[0]], 2)
}

func TestALateComerFillsAByeUntilItsHolderPlays(t *testing.T) {
	e := newEvening(t, 1, numbered(5)...)
	e.begin(Knockout)
	e.join("Ada")
	equal(t, "Ada's round", e.who("Ada").Match.Round, 1)

	for _, m := range slices.Clone(e.Live) {
		e.tapReady(m)
	}
	e.join("Bo")
	equal(t, "Bo is entered", e.Current.Has(e.who("Bo").ID), false)
	e.do("Bo", Command{Type: "seek"})
	e.refuses(refusal.Stale, "Ada", Command{Type: "seek"})
}

func TestACorrectionRedrawsTheBracket(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.begin(Knockout)
	semi := e.Live[0]
	for !e.Current.Finished {
		e.play(e.Live[0], ElephantsWin)
	}
	before := e.ranks()

	e.do(host, Command{Type: "correct", Game: semi.ID, Outcome: RhinosWin})
	equal(t, "finished", e.Current.Finished, false)
	newFinal := e.Member(semi.Players[1]).Match
	equal(t, "the new winner's round", newFinal.Round, 2)

	// A correction made by mistake loses nothing: the first final counts again.
	e.do(host, Command{Type: "correct", Game: semi.ID, Outcome: ElephantsWin})
	equal(t, "the new final", newFinal.Stage, Cancelled)
	equal(t, "finished", e.Current.Finished, true)
	for id, rank := range e.ranks() {
		equal(t, "rank", rank, before[id])
	}
}

func TestOneWhoSitsOutARoundCatchesUp(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy", "Di")
	e.begin(RoundRobin)
	e.do("Ada", Command{Type: "rest"})
	for len(e.Live) > 0 {
		e.play(e.Live[0], Draw)
	}
	equal(t, "last call", e.LastCall(), e.now.Add(ReadyWait))
	e.do("Ada", Command{Type: "rest", On: off})
	for len(e.Live) > 0 {
		e.play(e.Live[0], Draw)
	}
	rows, _ := e.Standings(e.Current)
	for _, row := range rows {
		equal(t, "draws", row.Draws, 3)
	}
}

func TestATournamentTakesItsPlayersOutOfFriendlyGames(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.do("Ada", Command{Type: "seek"})
	e.do("Bo", Command{Type: "seek"})
	e.begin(Knockout)
	equal(t, "the friendly game", e.Match(1).Stage, Cancelled)
	equal(t, "Ada's game", e.who("Ada").Match, e.Match(2))
}

func TestNobodyIsKnockedOutWhileTheWiFiIsDown(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.away["Ada"], e.away["Bo"] = true, true
	e.pass(time.Hour)
	delete(e.away, "Ada")
	e.commit(nil)
	equal(t, "stage", e.Match(1).Stage, Called)
	equal(t, "time to tap Ready", e.Match(1).Deadline.Sub(e.now), ReadyWait)
}

func TestDowntimeAndAHoldAreChargedToNobody(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Arena)
	e.restart(time.Hour)
	equal(t, "time left after a restart", e.Current.Ends.Sub(e.now), 20*time.Minute)

	e.do(host, Command{Type: "hold"})
	e.pass(time.Hour)
	e.do(host, Command{Type: "hold", On: off})
	equal(t, "time left after a hold", e.Current.Ends.Sub(e.now), 20*time.Minute)
	equal(t, "time to tap Ready", e.Match(1).Deadline.Sub(e.now), ReadyWait)
}

func TestTheHostForfeitsAGameInPlay(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.begin(Arena)
	m := e.Live[0]
	e.tapReady(m)
	e.refuses(refusal.NotFound, host, Command{Type: "forfeit", Game: m.ID, Member: e.Line()[0].ID})
	e.do(host, Command{Type: "forfeit", Game: m.ID, Member: m.Players[0]})
	// The room's own result comes too late to count.
	e.commit(e.Report(m, ElephantsWin, "time"))
	equal(t, "winner", m.Winner(), m.Players[1])
}
