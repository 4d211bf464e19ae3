package lobby

import (
	"testing"
	"time"

	"siam/hub/internal/refusal"
)

func (e *evening) absent(id MemberID) bool { return e.IsAbsent(e.Member(id), e.moment()) }

func TestLastWeeksMembersAreAbsentUntilTheyComeBack(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.away["Ada"], e.away["Bo"] = true, true
	e.pass(time.Hour)
	equal(t, "a phone that sleeps is absent", e.absent(1), false)
	e.pass(week)
	equal(t, "Ada is absent", e.absent(1), true)
	equal(t, "Cy, who is here, is absent", e.absent(3), false)

	e.do(host, e.ask("new phone", 1))
	e.away["new phone"] = true
	equal(t, "Ada is absent once she has been let in", e.absent(1), false)
	equal(t, "Bo is absent", e.absent(2), true)
}

func TestEndingTheEveningLeavesNothingForTheNext(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy", "Di")
	e.do("Cy", Command{Type: "rest"})
	e.do("Di", Command{Type: "rest"})
	e.begin(Arena)
	e.do("Di", Command{Type: "seek"})
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "adjourn"})
	e.do(host, Command{Type: "adjourn"})
	e.away["Ada"] = true
	equal(t, "games", len(e.Live), 0)
	equal(t, "on show", e.Current, nil)
	equal(t, "sitting out or seeking", e.who("Cy").Resting || e.who("Di").Seeking, false)
	equal(t, "Ada is absent", e.absent(1), true)
	equal(t, "names", e.names(), "Ada, Bo, Cy, Di")
	equal(t, "awake", e.Index().Awake, false)
	equal(t, "what Bo is told", e.who("Bo").Notice.Kind, noticeCalledOff)
	e.pass(week)
	e.commit(e.NextEvening(e.now))
	equal(t, "and a week later", e.who("Bo").Notice.Kind, "")
}

func TestFriendlyStandingsBeginAfreshEachEvening(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.do("Ada", Command{Type: "seek"})
	e.do("Bo", Command{Type: "seek"})
	e.play(e.Live[0], Draw)
	equal(t, "rows", len(e.ranks()), 2)
	e.do(host, Command{Type: "adjourn"})
	equal(t, "rows of the next evening", len(e.ranks()), 0)
}

func TestOnlyAPartyAtRestBeginsAnotherEvening(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	equal(t, "after an hour", len(e.NextEvening(e.now.Add(time.Hour))), 0)
	equal(t, "after a week", len(e.NextEvening(e.now.Add(week))), 1)
	e.begin(RoundRobin)
	equal(t, "in mid-tournament", len(e.NextEvening(e.now.Add(week))), 0)
}

func TestAClubCountsAsFinishedOnlyAfterABreak(t *testing.T) {
	for _, c := range []Command{{Type: "adjourn"}, {Type: "season", Name: "Spring"}} {
		e := newEvening(t, 1, "Ada")
		party := e.Index().Finished
		e.do(host, c)
		equal(t, c.Type, e.Index().Finished.Sub(party), clubBreak)
		e.do(host, Command{Type: "close"})
		equal(t, "once closed", e.Index().Finished.Sub(party), 0)
	}
}

func TestAClosedPartyIsReopenedByItsHost(t *testing.T) {
	e := newEvening(t, 1, "Ada")
	e.do(host, Command{Type: "close"})
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "reopen"})
	e.do(host, Command{Type: "reopen"})
	e.join("Bo")
	equal(t, "names", e.names(), "Ada, Bo")
}

func TestInAFullClubSomeoneAbsentGivesWay(t *testing.T) {
	e := newEvening(t, 1, numbered(MaxMembers)...)
	e.do(host, Command{Type: "adjourn"})
	e.pass(week)
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "join", Name: "Ada"})
	e.away["guest 7"], e.away["guest 8"] = true, true
	e.join("Ada")
	equal(t, "guest 7 has left", e.Member(7).Gone, true)
	e.do(host, e.ask("new phone", 7))
	equal(t, "guest 8 has given way to guest 7", !e.Member(7).Gone && e.Member(8).Gone, true)
}

func TestTheRosterHoldsPeopleWhoAreInOrHavePlayed(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.play(e.Live[0], ElephantsWin)
	e.join("Cy")
	e.join("Di")
	e.do(host, Command{Type: "bot", Level: 1})
	e.do("Ada", Command{Type: "leave"})
	e.do(host, Command{Type: "remove", Member: 2})
	e.do("Cy", Command{Type: "leave"})
	roster := e.Roster()
	equal(t, "Ada and Di alone", len(roster) == 2 && roster[1] && roster[4], true)
}
