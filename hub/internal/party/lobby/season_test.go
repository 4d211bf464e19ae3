package lobby

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"siam/hub/internal/journaltest"
	"siam/hub/internal/refusal"
)

func (e *evening) season(number int) Season {
	e.t.Helper()
	s, err := e.Season(number)
	if err != nil {
		e.t.Fatal(err)
	}
	return s
}

// seasonTable is each row as "rank name points/tournaments/titles".
func (e *evening) seasonTable(number int) string {
	var lines []string
	for _, r := range e.season(number).Rows {
		lines = append(lines, fmt.Sprintf("%d %s %v/%d/%d", r.Rank, r.Name, r.Points, r.Tournaments, r.Titles))
	}
	return strings.Join(lines, ", ")
}

// winFor returns the outcome in which a player of a match wins.
func winFor(m *Match, id MemberID) Outcome {
	side, _ := m.SideOf(id)
	return WinFor(side)
}

// eldestWins plays a tournament to its end. Whoever joined first wins each game.
func (e *evening) eldestWins(format Format) {
	for e.begin(format); len(e.Live) > 0; {
		e.play(e.Live[0], winFor(e.Live[0], slices.Min(e.Live[0].Players[:])))
	}
}

func (e *evening) meeting(a, b MemberID) *Match {
	return e.Matches[slices.IndexFunc(e.Matches, func(m *Match) bool { return m.between(a, b) })]
}

func TestASeasonAddsUpItsTournamentsAndFollowsCorrections(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	equal(t, "before any", e.seasonTable(0), "")
	e.eldestWins(RoundRobin)
	equal(t, "after one", e.seasonTable(0), "1 Ada 3/1/1, 2 Bo 2/1/0, 3 Cy 1/1/0")
	e.do("Ada", Command{Type: "rest"})
	e.eldestWins(Knockout)
	equal(t, "after two", e.seasonTable(0), "1 Bo 4/2/1, 2 Ada 3/1/1, 3 Cy 2/2/0")

	// Each of the three has now beaten one other, so they share first place.
	game := e.meeting(1, 3)
	e.do(host, Command{Type: "correct", Game: game.ID, Outcome: winFor(game, 3)})
	equal(t, "corrected", e.seasonTable(0), "1 Bo 4/2/1, 2 Cy 3/2/0, 3 Ada 2/1/0")

	e.do("Bo", Command{Type: "rename", Name: "Bob"})
	e.do(host, Command{Type: "remove", Member: 3})
	e.restart(week)
	equal(t, "renamed and removed", e.seasonTable(0), "1 Bob 4/2/1, 2 Cy 3/2/0, 3 Ada 2/1/0")
}

func TestComputersNeitherTakeNorGiveSeasonPoints(t *testing.T) {
	e := newEvening(t, 1)
	e.do(host, Command{Type: "bot", Level: 5})
	e.join("Ada")
	e.join("Bo")
	e.do(host, Command{Type: "bot", Level: 1})
	e.eldestWins(RoundRobin)
	equal(t, "table", e.seasonTable(0), "1 Ada 2/1/0, 2 Bo 1/1/0")
	equal(t, "the tournament's winner", e.season(0).Tournaments[0].Winner, 1)
}

func TestWhoeverDoesNotTurnUpScoresNothingAndGivesNothing(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.do("Ada", Command{Type: "ready"})
	e.pass(ReadyWait)
	equal(t, "table", e.seasonTable(0), "1 Ada 1/1/1")
}

func TestATournamentEndedEarlyCountsAsItStoodAndHasNoWinner(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy", "Di")
	e.begin(RoundRobin)
	e.do(host, Command{Type: "finish"})
	equal(t, "tournaments without a game", len(e.season(0).Tournaments), 0)
	e.do(host, Command{Type: "season", Name: "Winter"})
	equal(t, "seasons", fmt.Sprint(e.season(0).Seasons), "[{1 Winter}]")

	e.begin(Knockout)
	for _, m := range slices.Clone(e.Live) {
		e.play(m, ElephantsWin)
	}
	equal(t, "while it runs", e.seasonTable(0), "")
	e.do(host, Command{Type: "finish"})
	s := e.season(0)
	equal(t, "early, with no winner", s.Tournaments[0].Early && s.Tournaments[0].Winner == 0, true)
	for i, points := range []float64{3.5, 3.5, 1.5, 1.5} {
		equal(t, "points", s.Rows[i].Points, points)
		equal(t, "rank", s.Rows[i].Rank, 1+i/2*2)
	}
}

func TestAFinalThatBothLoseGivesNoTitle(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.play(e.Live[0], BothLose)
	equal(t, "table", e.seasonTable(0), "1 Ada 1.5/1/0, 1 Bo 1.5/1/0")
}

func TestASwissWithByesAndTwoGameTiesAddsToTheSeason(t *testing.T) {
	e := newEvening(t, 1, numbered(5)...)
	settings := usual()
	settings.Format, settings.Rounds, settings.Games = Swiss, 5, 2
	for e.do(host, Command{Type: "start", Settings: new(settings.Wire())}); len(e.Live) > 0; {
		e.play(e.Live[0], winFor(e.Live[0], slices.Min(e.Live[0].Players[:])))
	}
	s := e.season(0)
	equal(t, "the leader", s.Rows[0], SeasonRow{SeasonScore{Rank: 1, Member: 1, Name: "guest 1", Points: 5, Wins: 8}, 1, 1})
	leader, _ := s.GamesOf(1)
	equal(t, "their games", len(leader.Games), 8)
}

func TestANewSeasonStartsFromNothingAndKeepsTheOld(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.do(host, Command{Type: "season", Name: "Winter"})
	e.eldestWins(Knockout)
	spring := Command{Type: "season", Name: "Spring"}
	e.refuses(refusal.NotAllowed, "Ada", spring)
	e.refuses(refusal.BadMessage, host, Command{Type: "season", Name: strings.Repeat("x", 41)})
	before := e.Clone()
	e.do(host, spring)
	e.do(host, spring)
	equal(t, "seasons", fmt.Sprint(e.season(0).Seasons), "[{1 Winter} {2 Spring}]")
	equal(t, "an earlier clone's seasons", len(before.seasons), 1)
	equal(t, "the new table", e.seasonTable(0), "")
	equal(t, "the old table", e.seasonTable(1), "1 Ada 2/1/1, 2 Bo 1/1/0")
	e.begin(Knockout)
	e.refuses(refusal.Stale, host, Command{Type: "season"})
	for _, number := range []int{-1, 3} {
		_, err := e.Season(number)
		equal(t, "no such season", refusal.Of(err).Code, refusal.NotFound)
	}
}

func TestAMembersGamesAreThoseOfTheSeason(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.eldestWins(Knockout)
	e.do(host, Command{Type: "season"})
	e.do("Ada", Command{Type: "seek"})
	e.do("Bo", Command{Type: "seek"})
	e.play(e.Live[0], Draw)
	for number, want := range map[int]string{1: "1 Ada 0 true", 2: "0 Ada 0.5 true"} {
		bo, err := e.season(number).GamesOf(2)
		if err != nil || len(bo.Games) != 1 {
			t.Fatalf("season %d: %v, %v", number, bo, err)
		}
		g := bo.Games[0]
		equal(t, "Bo's game", fmt.Sprintf("%d %s %v %v", g.Tournament, g.OpponentName, g.Score, g.Room == e.Match(g.ID).Room), want)
	}
	_, err := e.season(0).GamesOf(3)
	equal(t, "no such member", refusal.Of(err).Code, refusal.NotFound)
}

// Among n people, the rule hands out n(n+1)/2 points, however they are ranked.
func TestAReleasedPartyHasASeason(t *testing.T) {
	e := newEvening(t, 1)
	e.journal = journaltest.Lines(t, journaltest.Released)
	e.restart(week)
	s, left := e.season(0), 0.0
	for _, tournament := range s.Tournaments {
		n := len(slices.DeleteFunc(tournament.Places, func(p SeasonPlace) bool { return p.Bot > 0 }))
		left += float64(n * (n + 1) / 2)
	}
	equal(t, "it has points to hand out", left > 0, true)
	for _, row := range s.Rows {
		left -= row.Points
	}
	equal(t, "points left over", left, 0)
}

func TestASecondEntryCanBeCreditedToItsPerson(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.eldestWins(Knockout)
	e.do("new phone", Command{Type: "join", Name: "Ada"})
	e.eldestWins(RoundRobin)
	e.do("Ada", Command{Type: "rest"})
	e.eldestWins(Knockout)
	apart, credit := "1 Ada 5/2/2, 2 Bo 5/3/1, 3 Ada (2) 2/2/0", Command{Type: "credit", Member: 3, To: 1}
	equal(t, "apart", e.seasonTable(0), apart)

	e.refuses(refusal.NotAllowed, "Ada", credit)
	e.refuses(refusal.BadMessage, host, Command{Type: "credit", Member: 3})
	e.refuses(refusal.NotFound, host, Command{Type: "credit", Member: 3, To: 4})
	before := e.Clone()
	e.do(host, credit)
	equal(t, "an earlier clone's credits", len(before.credits), 0)
	equal(t, "together", e.seasonTable(0), "1 Ada 5/3/2, 2 Bo 4/3/1")
	ada, _ := e.season(0).GamesOf(3)
	equal(t, "her page", fmt.Sprint(ada.MemberName, ada.Entries, len(ada.Games)), "{1 Ada} [{3 Ada (2)}] 4")
	e.refuses(refusal.NotAllowed, host, Command{Type: "credit", Member: 1, To: 3})
	e.refuses(refusal.NotAllowed, host, Command{Type: "credit", Member: 2, To: 2})

	e.do(host, Command{Type: "credit", Member: 3, On: off})
	equal(t, "apart again", e.seasonTable(0), apart)
}
