package lobby

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"siam/hub/internal/party/lobby/ranking"
)

var (
	formats = []Format{WinnerStays, RoundRobin, Knockout, Arena, Swiss}
	seeds   = flag.Int("seeds", 0, "play every size of every format this many times, not a sample once")
)

// checkSound holds what is true of a party at every moment.
func (e *evening) checkSound() {
	e.t.Helper()
	busy := map[MemberID]*Match{}
	for _, m := range e.Live {
		for _, id := range m.Players {
			if busy[id] != nil || e.Member(id).Gone || !m.IsLive() {
				e.t.Fatalf("member %d in match %d: %+v", id, m.ID, e.Member(id))
			}
			busy[id] = m
		}
	}
	for _, m := range e.Members {
		if m.Match != busy[m.ID] {
			e.t.Fatalf("member %d has match %v, and plays in %v", m.ID, m.Match, busy[m.ID])
		}
	}
}

// mishap is one of the things that happen at a real party.
func (e *evening) mishap() {
	m := e.Members[e.random.IntN(len(e.Members))]
	who := string(m.Guest)
	switch e.random.IntN(9) {
	case 0:
		e.join(fmt.Sprint("late ", e.Version))
	case 1:
		_ = e.try(who, Command{Type: "leave"})
	case 2:
		_ = e.try(who, Command{Type: "join", Name: "Ada"})
	case 3:
		_ = e.try(who, Command{Type: "rest", On: new(!m.Resting)})
	case 4:
		// The first guest's phone never dies: with nobody there, a party rightly waits.
		e.away[m.Guest] = m.ID != 1 && m.Bot == 0 && !e.away[m.Guest]
		e.commit(nil)
	case 5:
		e.do(host, Command{Type: "bot", Level: 1})
	case 6:
		_ = e.try(host, Command{Type: "correct", Game: 1 + e.random.IntN(len(e.Matches)), Outcome: e.anyOutcome()})
	case 7:
		_ = e.try(who, Command{Type: "seek"})
	case 8:
		e.restart(time.Minute)
	}
	e.join(e.guestOf(1))
}

func (e *evening) anyOutcome() Outcome {
	return []Outcome{ElephantsWin, RhinosWin, ElephantsWin, RhinosWin, Draw}[e.random.IntN(5)]
}

// run plays a tournament to its end, a quarter of a minute at a time.
func (e *evening) run(mishaps int) {
	for step := 0; !e.Current.Finished; step++ {
		if step > 4000 {
			e.t.Fatalf("the tournament stalls, after %s", e.journal[len(e.journal)-1])
		}
		for ; mishaps > 0 && e.random.IntN(3) > 0; mishaps-- {
			e.mishap()
			e.checkSound()
		}
		for _, m := range slices.Clone(e.Live) {
			if m.Stage == Playing && e.random.IntN(4) > 0 {
				e.commit(e.Report(m, e.anyOutcome(), "rock"))
			}
			for side, id := range m.Players {
				if m.Stage == Called && !m.Ready[side] && !e.away[e.Member(id).Guest] {
					e.do(e.guestOf(id), Command{Type: "ready"})
				}
			}
		}
		e.pass(15 * time.Second)
		if t := e.Running(); t != nil && t.HardStop && t.Format.Timed() && !t.IsHeld() {
			equal(e.t, "a hard stop is overrun", e.now.Before(t.Ends), true)
		}
		e.checkSound()
	}
	equal(e.t, "a game of the finished tournament is on", e.isPlaying(e.Current), false)
}

// checkPairings watches each pairing as it is made.
func (e *evening) checkPairings(event Change) {
	if late, is := event.(entered); is && e.Current.PresentOnly {
		equal(e.t, "a late comer is away", e.away[e.Member(late.Member).Guest], false)
	}
	p, is := event.(paired)
	if !is || p.Friendly {
		return
	}
	t := e.Current
	a, b := p.Players[0], p.Players[1]
	e.checkLeg(p)
	if t.Format.Timed() {
		line := e.Line()
		if t.Format == Arena {
			line = slices.DeleteFunc(line, func(m *Member) bool { return e.away[m.Guest] })
		}
		equal(e.t, "the first in line plays", slices.Contains(p.Players[:], line[0].ID), true)
		equal(e.t, "paired before the end", e.now.Before(t.Ends), true)
		equal(e.t, "the elephants go to who is owed them", sideDebt(t.Matches, a) >= sideDebt(t.Matches, b), true)
	}
	if t.Format == WinnerStays {
		equal(e.t, "the table is free", e.isPlaying(t), false)
		equal(e.t, "the second in line plays", slices.Contains(p.Players[:], e.Line()[1].ID), true)
	}
}

// checkLeg holds a game to its place in a tie.
func (e *evening) checkLeg(p paired) {
	equal(e.t, "the game has a leg", p.Leg > 0, e.Current.Games == 2)
	equal(e.t, "a second leg follows a first", p.Leg == secondLeg, p.Leg > 0 && p.Follows > 0)
	if first := e.Match(p.Follows); first != nil {
		equal(e.t, "the first game", first.Stage, Over)
		equal(e.t, "sides are swapped", p.Players, [2]MemberID{first.Players[1], first.Players[0]})
	}
	if p.Leg == DeciderLeg {
		tie := e.Current.Bracket()[p.Round-1][p.Tie]
		equal(e.t, "a decider follows two level games", len(tie.games) == 2 && tie.Score[0] == tie.Score[1], true)
	}
}

// checkFair holds what is true of a finished tournament, whatever happened in it.
func (e *evening) checkFair() {
	t := e.Current
	rows, _ := e.Standings(t)
	equal(e.t, "rows", len(rows), len(t.Entrants))
	if t.Games == 2 && t.Format != Knockout {
		for pair, games := range t.meetings() {
			lean := 0
			for _, m := range games {
				side, _ := m.SideOf(pair[0])
				lean += 1 - 2*int(side)
			}
			equal(e.t, "two have each side as often", lean, 0)
		}
	}
	switch t.Format {
	case RoundRobin:
		owed := t.owed(t.meetings())
		for a := range t.Entrants {
			for b := range a {
				equal(e.t, "a game is owed", owed(a, b), false)
			}
		}
		for _, row := range rows {
			equal(e.t, "games", row.Games(), t.legs()*(len(rows)-1))
		}
	case Swiss:
		for _, row := range rows {
			equal(e.t, "a game or a bye in each round at most", row.Games()/t.legs()+row.Byes <= t.Round, true)
			equal(e.t, "points", row.Points, float64(row.Wins+row.Byes*t.legs())+float64(row.Draws)/2)
		}
	case Knockout:
		e.checkBracket(rows)
	}
}

func (e *evening) checkBracket(rows []ranking.Row) {
	t := e.Current
	bracket := t.Bracket()
	for _, row := range rows {
		champion := MemberID(row.Player) == bracket.final().Winner
		equal(e.t, "first place is the champion's alone", row.Rank == 1, champion)
		switch {
		case t.Games == 2:
		case champion:
			equal(e.t, "the champion's losses", row.Losses, 0)
		default:
			equal(e.t, "out by one loss or two draws", row.Losses == 1 || row.Losses == 0 && row.Draws >= 2, true)
		}
	}
	for _, tie := range slices.Concat(bracket...) {
		if t.Games == 2 && len(tie.games) > 0 {
			equal(e.t, "a tie has two games or three", len(tie.games) == 2 || len(tie.games) == 3, true)
			if i := slices.Index(tie.Players[:], tie.Winner); i >= 0 {
				equal(e.t, "the winner is ahead, or drew the decider", tie.Score[i] > tie.Score[1-i] || tie.Score == [2]float64{1.5, 1.5}, true)
			}
		}
	}
}

// isSampled picks the parties of a usual run. Every small one is, since they have the corners.
func isSampled(format Format, games, n int) bool {
	switch {
	case n <= 12:
		return true
	case format == RoundRobin:
		return games == 1 && (n <= 24 || n == 33 || n == 64)
	case format == Swiss:
		return n%8 == games-1
	}
	return format.Timed() || n%2 == games%2 || n%16 <= 1
}

func eachParty(t *testing.T, test func(*evening, Format, int)) {
	for _, format := range formats {
		for games := 1; games == 1 || games == 2 && !format.Timed(); games++ {
			for i := range 64 * max(*seeds, 1) {
				n := i%64 + 1
				if n < 2 || format == Swiss && n < MinSwiss || *seeds == 0 && !isSampled(format, games, n) {
					continue
				}
				t.Run(fmt.Sprintf("%s/%d games/%d", format, games, n), func(t *testing.T) {
					t.Parallel()
					e := newEvening(t, uint64(i+1), numbered(n)...)
					e.watch = func(c Change) { e.checkPairings(c); e.checkSwissRound(c) }
					e.start(Settings{Format: format, Minutes: 5, Rounds: 3 + i%5, Games: games, PresentOnly: i%3 == 0, HardStop: i%2 == 0})
					test(e, format, n)
				})
			}
		}
	}
}

func TestEachFormatEndsFairlyInAMessyParty(t *testing.T) {
	eachParty(t, func(e *evening, _ Format, n int) {
		e.run(6 + n/2)
		e.checkFair()

		live := e.Lobby
		e.restart(0)
		equal(e.t, "the journal gives the same party", reflect.DeepEqual(e.Lobby, live), true)
	})
}

func TestSidesAndByesAreEvenInAnOrderlyParty(t *testing.T) {
	eachParty(t, func(e *evening, format Format, n int) {
		// The pairing package's tests hold the schedule itself at every size.
		if format == RoundRobin && n > 16 {
			equal(e.t, "games of the first round", len(e.Live), n/2)
			return
		}
		e.run(0)
		e.checkFair()
		lean, games := make([]int, n), make([]int, n)
		for _, m := range e.Matches {
			for side, id := range m.Players {
				lean[id-1] += 1 - 2*side
				games[id-1]++
			}
		}
		switch format {
		case RoundRobin:
			equal(e.t, "rounds", e.Current.Round, n-1+n%2)
			equal(e.t, "sides within one", slices.Max(lean) <= 1 && slices.Min(lean) >= -1, true)
		case Swiss:
			equal(e.t, "rounds", e.Current.Round, e.Current.Rounds)
			equal(e.t, "sides within two", slices.Max(lean) <= 2 && slices.Min(lean) >= -2, true)
			for _, played := range e.Current.meetings() {
				equal(e.t, "a pairing repeats", len(played) > e.Current.legs() && e.Current.Rounds < n, false)
			}
		case Knockout:
			for _, tie := range slices.Concat(e.Current.Bracket()[1:]...) {
				equal(e.t, "a bye after the first round", len(tie.games) == 0, false)
			}
		case Arena:
			equal(e.t, "everyone plays at least half as much as anyone", 2*slices.Min(games) >= slices.Max(games), true)
		}
		equal(e.t, "sides within three", slices.Max(lean) <= 3 && slices.Min(lean) >= -3, true)
	})
}
