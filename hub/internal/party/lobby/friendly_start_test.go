package lobby

import "testing"

func TestATournamentsFairStartIsNotThatOfFriendlyGames(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	friendly := func() [2]bool {
		e.do("Ada", Command{Type: "seek"})
		e.do("Bo", Command{Type: "seek"})
		m := e.Live[0]
		e.play(m, Draw)
		return [2]bool{m.Settings.FairStart, m.Settings.Repetition}
	}
	e.start(Settings{Format: Knockout, FairStart: true, Repetition: true})
	e.do(host, Command{Type: "finish"})
	equal(t, "after a tournament", friendly(), [2]bool{})

	e.do(host, Command{Type: "start"})
	equal(t, "the next tournament's game", e.Live[0].Settings.FairStart && e.Live[0].Settings.Repetition, true)
	e.do(host, Command{Type: "finish"})
	equal(t, "after that one", friendly(), [2]bool{})

	e.do(host, Command{Type: "configure", Settings: new(e.Settings.Wire())})
	equal(t, "once they are configured", friendly(), [2]bool{true, true})
}
