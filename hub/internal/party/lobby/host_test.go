package lobby

import (
	"maps"
	"slices"
	"testing"
	"time"

	"siam/hub/internal/refusal"
)

func (e *evening) checkRanks(want ...int) {
	e.t.Helper()
	if got := slices.Sorted(maps.Values(e.ranks())); !slices.Equal(got, want) {
		e.t.Errorf("ranks: got %v, want %v", got, want)
	}
}

func TestAKnockoutWithNoWinnerOfItsFinalHasNoChampion(t *testing.T) {
	for played, ranks := range [][]int{{2, 2, 2, 2}, {2, 3, 3, 3}, {2, 2, 3, 3}} {
		e := newEvening(t, 1, numbered(4)...)
		e.begin(Knockout)
		for range played {
			e.play(e.Live[0], ElephantsWin)
		}
		e.do(host, Command{Type: "finish"})
		equal(t, "ended early, with no champion", e.Current.EndedEarly() && e.Current.HasNoChampion(), true)
		e.checkRanks(ranks...)
	}

	e := newEvening(t, 1, numbered(4)...)
	e.begin(Knockout)
	e.run(0)
	equal(t, "no champion", e.Current.HasNoChampion(), false)
	e.do(host, Command{Type: "correct", Game: len(e.Matches), Outcome: BothLose})
	equal(t, "no champion, though not ended early", e.Current.HasNoChampion() && !e.Current.EndedEarly(), true)
	e.checkRanks(2, 2, 3, 3)
}

func TestAnEarlierKnockoutStaysWhole(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.begin(Knockout)
	for range 3 {
		e.play(e.Live[0], ElephantsWin)
	}
	first := e.Current
	e.begin(Arena)
	for _, outcome := range []Outcome{RhinosWin, Draw, BothLose} {
		e.refuses(refusal.NotAllowed, host, Command{Type: "correct", Game: 1, Outcome: outcome})
	}
	e.refuses(refusal.NotAllowed, host, Command{Type: "correct", Game: 3, Outcome: Draw})
	equal(t, "champion", first.Bracket().final().Winner, e.Match(3).Players[0])
	e.do(host, Command{Type: "correct", Game: 3, Outcome: RhinosWin})
	equal(t, "champion, after the final is corrected", first.Bracket().final().Winner, e.Match(3).Players[1])
}

func TestTheHostDoesNotOverwriteAResultThatTheyHaveNotSeen(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Arena)
	m := e.Live[0]
	e.play(m, RhinosWin)
	decide := Command{Type: "correct", Game: m.ID, Outcome: ElephantsWin, Was: "playing"}
	e.refuses(refusal.Stale, host, decide)
	decide.Was = "tea"
	e.refuses(refusal.BadMessage, host, decide)
	equal(t, "outcome", m.Outcome, RhinosWin)

	decide.Was = RhinosWin
	e.do(host, decide)
	e.do(host, decide) // sent again
	equal(t, "outcome", m.Outcome, ElephantsWin)
	e.do(host, Command{Type: "correct", Game: e.Live[0].ID, Outcome: Draw, Was: "playing"})
}

func TestGuestsWhoAreAwayAreLeftOutUntilTheyReturn(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.away["Bo"], e.away["Cy"] = true, true
	settings := Settings{Format: RoundRobin, Clock: usual().Clock, PresentOnly: true}
	e.refuses(refusal.NotAllowed, host, Command{Type: "start", Settings: new(settings.Wire())})
	delete(e.away, "Bo")
	e.start(settings)
	cy := e.who("Cy").ID
	equal(t, "Cy is left out", slices.Equal(e.Current.Absent, []MemberID{cy}) && !e.Current.Has(cy), true)
	delete(e.away, "Cy")
	e.commit(nil)
	equal(t, "Cy is entered", e.Current.Has(cy), true)
}

func TestAHardStopCallsOffTheGamesThatAreOn(t *testing.T) {
	for _, format := range []Format{Arena, WinnerStays} {
		e := newEvening(t, 1, "Ada", "Bo")
		e.start(Settings{Format: format, Minutes: 10, HardStop: true})
		e.play(e.Live[0], ElephantsWin)
		late := e.Live[0]
		e.tapReady(late)
		e.pass(10*time.Minute - time.Millisecond)
		equal(t, "stage", late.Stage, Playing)
		e.pass(time.Millisecond)
		equal(t, "stage", late.Stage, Cancelled)
		equal(t, "finished, on time", e.Current.Finished && !e.Current.EndedEarly(), true)
		equal(t, "notice", e.who("Ada").Notice.Kind, noticeTimeUp)
		e.checkRanks(1, 2)
	}
}
