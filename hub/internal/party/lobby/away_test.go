package lobby

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func (e *evening) hasNotice(who, kind, other string) {
	e.t.Helper()
	notice := e.who(who).Notice
	equal(e.t, who+"'s notice", notice.Kind, kind)
	if kind != "" {
		equal(e.t, "whom "+who+"'s notice names", notice.Other, e.who(other).ID)
	}
}

func TestAChallengeThatComesToNothingLeavesANotice(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	challenge := Command{Type: "challenge", Member: 2}
	e.do("Ada", challenge)
	e.do("Bo", Command{Type: "decline", Member: 1})
	e.hasNotice("Ada", noticeDeclined, "Bo")

	e.do("Ada", challenge)
	e.do("Ada", Command{Type: "decline", Member: 2})
	e.hasNotice("Ada", "", "")

	e.do("Ada", challenge)
	e.pass(ChallengeWait)
	e.restart(time.Minute)
	e.hasNotice("Ada", noticeLapsed, "Bo")
	e.hasNotice("Bo", noticeMissedChallenge, "Ada")

	e.do("Ada", challenge)
	e.do("Cy", challenge)
	e.do("Bo", Command{Type: "accept", Member: 3})
	e.hasNotice("Ada", noticeUnavailable, "Bo")
	e.hasNotice("Bo", "", "")
	e.hasNotice("Cy", "", "")
}

func TestAMissedCallLeavesANoticeForBothPlayers(t *testing.T) {
	for format, want := range map[Format][2]string{
		Arena: {noticeStoodUp, noticeMissed}, WinnerStays: {noticeStoodUp, noticeMissed},
		Knockout: {noticeWalkover, noticeMissedLost}, RoundRobin: {noticeWalkover, noticeMissedLost},
	} {
		e := newEvening(t, 1, "Ada", "Bo")
		e.begin(format)
		e.do("Ada", Command{Type: "ready"})
		e.pass(ReadyWait)
		e.hasNotice("Ada", want[0], "Bo")
		e.hasNotice("Bo", want[1], "Ada")
		e.do("Bo", Command{Type: "rest", On: off})
		e.hasNotice("Bo", "", "")
	}
}

func TestAGameThatIsNotPlayedOutLeavesANotice(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Arena)
	m := e.Live[0]
	winner, loser := e.guestOf(m.Players[0]), e.guestOf(m.Players[1])
	e.tapReady(m)
	e.commit(e.Report(m, ElephantsWin, reasonAbandoned))
	e.hasNotice(loser, noticeAbandoned, winner)

	e.do(loser, Command{Type: "rest", On: off})
	e.play(e.Live[0], Draw)
	e.hasNotice(winner, "", "")
	e.do(host, Command{Type: "finish"})
	e.hasNotice("Ada", noticeCalledOff, "Bo")
	e.hasNotice("Bo", noticeCalledOff, "Ada")
}

func TestALostRoomLeavesANotice(t *testing.T) {
	for format, want := range map[Format]string{Arena: noticeCalledOff, RoundRobin: noticeRoomLost} {
		e := newEvening(t, 1, "Ada", "Bo")
		e.begin(format)
		m := e.Live[0]
		e.tapReady(m)
		e.commit(e.ReportLost(e.Match(m.ID)))
		e.hasNotice("Ada", want, "Bo")
		e.hasNotice("Bo", want, "Ada")
		equal(t, "changes from a second report", len(e.ReportLost(e.Match(m.ID))), 0)
	}
}

func TestAMissedLastCallLeavesANotice(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(RoundRobin)
	e.do("Bo", Command{Type: "rest"})
	e.pass(ReadyWait)
	e.hasNotice("Bo", noticeLastCall, "Ada")
}

func (e *evening) rejoinAs(who string, member MemberID) {
	e.do(host, Command{Type: "code", Member: member, Secret: "KXMPRT"})
	e.do(who, Command{Type: "rejoin", Secret: "KXMPRT"})
}

func TestAStrayEntryLeavesNoTraceInAnyFormat(t *testing.T) {
	// What has become of the stray entry by the time that its owner has a code.
	fates := map[string]func(e *evening, stray *Member){
		"just joined": func(*evening, *Member) {},
		"in a game": func(e *evening, stray *Member) {
			if stray.Match != nil {
				e.tapReady(stray.Match)
			}
		},
		"missed a call": func(e *evening, stray *Member) {
			for _, m := range slices.Clone(e.Live) {
				for _, id := range m.Players {
					if id != stray.ID {
						e.do(e.guestOf(id), Command{Type: "ready"})
					}
				}
			}
			e.pass(ReadyWait)
		},
		"left": func(e *evening, _ *Member) { e.do("new phone", Command{Type: "leave"}) },
	}
	for _, format := range []Format{Arena, WinnerStays, RoundRobin, Knockout} {
		for name, fate := range fates {
			for seed := range uint64(12) {
				t.Run(fmt.Sprint(format, " ", name, " ", seed), func(t *testing.T) {
					n, late := 3+int(seed/2), seed%2 == 0
					e := newEvening(t, seed, numbered(n)...)
					if late {
						e.begin(format)
					}
					e.join("new phone")
					if !late {
						e.begin(format)
					}
					stray := e.who("new phone")
					fate(e, stray)
					e.rejoinAs("new phone", 1)
					e.checkSound()
					for step := 0; !e.Current.Finished && step < 1000; step++ {
						for len(e.Live) > 0 && step%2 == 0 {
							e.play(e.Live[0], ElephantsWin)
							e.pass(time.Minute / 4)
						}
						e.pass(time.Second)
					}

					equal(t, "finished", e.Current.Finished, true)
					equal(t, "ranked players", len(e.ranks()), n)
					for _, m := range e.Results(len(e.Matches)) {
						equal(t, "a result of the stray entry", slices.Contains(m.Players[:], stray.ID), false)
					}
					for _, tie := range slices.Concat(e.Current.Bracket()...) {
						equal(t, "the stray entry is in the bracket", slices.Contains(tie.Players[:], stray.ID), false)
					}
				})
			}
		}
	}
}

func TestAStrayEntryThatHasWonGamesHandsOutNoWalkover(t *testing.T) {
	for _, format := range []Format{RoundRobin, Knockout} {
		for wins := 1; wins <= 2; wins++ {
			for seed := range uint64(6) {
				n := map[Format]int{RoundRobin: 3, Knockout: 7}[format]
				e := newEvening(t, seed, append(numbered(n), "new phone")...)
				e.begin(format)
				stray := e.who("new phone")
				for range wins {
					for _, m := range slices.Clone(e.Live) {
						side, _ := m.SideOf(stray.ID)
						e.play(m, WinFor(side))
					}
				}
				e.rejoinAs("new phone", 1)
				e.checkSound()
				e.run(0)
				e.checkFair()

				equal(t, "ranked players", len(e.ranks()), n)
				for _, m := range e.Results(len(e.Matches)) {
					equal(t, fmt.Sprint(format, ": how a game ended"), m.Reason, "rock")
				}
			}
		}
	}
}

func TestAPlaceThatIsOutOfAKnockoutLeavesTheBracketAlone(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.begin(Knockout)
	first, second := e.Live[0], e.Live[1]
	e.play(first, ElephantsWin)
	e.rejoinAs(e.guestOf(first.Players[1]), second.Players[0])
	equal(t, "the game that it lost", first.Stage, Over)
}

func TestAPlaceThatHasPlayedKeepsItsResults(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.do("Cy", Command{Type: "rest"})
	e.begin(Arena)
	e.play(e.Live[0], ElephantsWin)
	e.tapReady(e.Live[0])
	e.rejoinAs("Bo", 3)
	equal(t, "results", len(e.Results(9)), 1)
	equal(t, "Bo is ranked", e.ranks()[2] > 0, true)
}

func TestNoLatecomerReopensAnEmptyTie(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.begin(Knockout)
	playing := e.Live[0]
	bye := e.members(func(m *Member) bool { return m.Match == nil })[0]
	e.tapReady(playing)
	e.rejoinAs(string(bye.Guest), playing.Players[0])
	e.join("Di")
	equal(t, "entrants", len(e.Current.Entrants), 2)
	equal(t, "the game", playing.Stage, Playing)
}
