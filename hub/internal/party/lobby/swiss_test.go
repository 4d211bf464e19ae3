package lobby

import (
	"slices"
	"testing"

	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/refusal"
)

// checkSwissRound watches a Swiss's byes and pairings as they are made. That no
// other pairing could have avoided a repeat is for the pairing package's tests.
func (e *evening) checkSwissRound(event Change) {
	t := e.Current
	if t == nil || t.Format != Swiss {
		return
	}
	switch event := event.(type) {
	case roundBegan:
		players := e.members(func(m *Member) bool { return m.available() && t.Has(m.ID) })
		equal(e.t, "a round begins with a game on", e.isPlaying(t), false)
		equal(e.t, "byes", len(event.Byes), len(players)%2)
		for _, id := range event.Byes {
			equal(e.t, "someone has had fewer byes", slices.ContainsFunc(players, func(m *Member) bool { return t.ByesOf(m.ID) < t.ByesOf(id) }), false)
		}
	case paired:
		if event.Friendly || event.Leg == secondLeg {
			return
		}
		for _, id := range event.Players {
			equal(e.t, "paired while able to play", e.Member(id).available() && !slices.Contains(t.Byes, id), true)
		}
		// Only two who are all that is left of one lean can be taken further.
		if records := t.records(event.Players[:]); records[0].Lean >= 2 || records[1].Lean <= -2 {
			equal(e.t, "a third game too many on one side, with a full field", len(e.members((*Member).available)) < len(e.Members), true)
		}
	case entered:
		equal(e.t, "entered in the first half", 2*t.Round <= t.Rounds+1, true)
	}
}

func (e *evening) playRound(outcome Outcome) {
	for _, m := range slices.Clone(e.Live) {
		e.play(m, outcome)
	}
}

func (e *evening) row(id MemberID) ranking.Row {
	rows, _ := e.Standings(e.Current)
	return rows[slices.IndexFunc(rows, func(r ranking.Row) bool { return r.Player == int(id) })]
}

func TestASwissNeedsFourPlayersAndItsRounds(t *testing.T) {
	e := newEvening(t, 1, numbered(3)...)
	start := func(s Settings) Command {
		s.Clock = usual().Clock
		return Command{Type: "start", Settings: new(s.Wire())}
	}
	e.refuses(refusal.NotAllowed, host, start(Settings{Format: Swiss, Rounds: 3}))
	e.join("Ada")
	for _, bad := range []Settings{
		{Format: Swiss}, {Format: Swiss, Rounds: MaxRounds + 1}, {Format: Swiss, Rounds: 3, Games: 3},
		{Format: Knockout, Games: -1}, {Format: Arena, Minutes: 5, Games: 2},
	} {
		e.refuses(refusal.BadMessage, host, start(bad))
	}
	e.do(host, start(Settings{Format: Swiss, Rounds: 3}))
}

func TestASwissByeIsAWinAndNoGame(t *testing.T) {
	for games := 1; games <= 2; games++ {
		e := newEvening(t, 1, numbered(5)...)
		e.start(Settings{Format: Swiss, Rounds: 5, Games: games})
		bye := e.Current.Byes[0]
		equal(t, "the bye's row", e.row(bye), ranking.Row{Rank: 1, Player: int(bye), Points: float64(games), Byes: 1})
		for !e.Current.Finished {
			e.playRound(Draw)
		}
		equal(t, "games", len(e.Matches), 10*games)
		for _, m := range e.Members {
			equal(t, "byes", e.row(m.ID).Byes, 1)
			equal(t, "Buchholz", e.row(m.ID).Buchholz, float64(4*games*3*games))
		}
	}
}

func TestASwissTakesALateComerInItsFirstHalf(t *testing.T) {
	e := newEvening(t, 1, numbered(6)...)
	e.start(Settings{Format: Swiss, Rounds: 4})
	e.join("Ada")
	e.playRound(ElephantsWin)
	equal(t, "Ada plays, and another has the bye", e.who("Ada").Match != nil && len(e.Current.Byes) == 1, true)
	e.playRound(ElephantsWin)
	e.join("Bo")
	equal(t, "Bo is entered", e.Current.Has(e.who("Bo").ID), false)
}

func TestASwissGoesOnWithoutThoseWhoLeaveOrSitOut(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.start(Settings{Format: Swiss, Rounds: 4, Games: 2})
	left, other := e.Live[0].Players, e.Live[1].Players
	e.do(e.guestOf(left[0]), Command{Type: "leave"})
	equal(t, "the points of the leaver's opponent", e.row(left[1]).Points, 2)

	e.do(e.guestOf(left[1]), Command{Type: "rest"})
	e.do(e.guestOf(other[0]), Command{Type: "rest"})
	e.do(e.guestOf(other[1]), Command{Type: "ready"})
	e.pass(ReadyWait)
	e.do(e.guestOf(other[1]), Command{Type: "ready"})
	e.pass(ReadyWait)
	equal(t, "the points of a no-show's opponent", e.row(other[1]).Points, 2)
	equal(t, "last call", e.LastCall(), e.now.Add(ReadyWait))

	e.do(e.guestOf(left[1]), Command{Type: "rest", On: off})
	equal(t, "the two who are there meet", e.Live[0].between(left[1], other[1]), true)
	e.do(e.guestOf(left[1]), Command{Type: "leave"})
	e.pass(ReadyWait)
	equal(t, "finished, with one player left", e.Current.Finished, true)
}
