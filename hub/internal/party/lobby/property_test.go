package lobby

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"
)

var formats = []Format{WinnerStays, RoundRobin, Knockout, Arena}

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
		e.checkSound()
	}
	equal(e.t, "a game of the finished tournament is on", e.isPlaying(e.Current), false)
}

// checkPairings watches each pairing as it is made.
func (e *evening) checkPairings(event Change) {
	p, is := event.(paired)
	if !is || p.Friendly {
		return
	}
	t := e.Current
	a, b := p.Players[0], p.Players[1]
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

// checkFair holds what is true of a finished tournament, whatever happened in it.
func (e *evening) checkFair() {
	t := e.Current
	rows, _ := e.Standings(t)
	equal(e.t, "rows", len(rows), len(t.Entrants))
	switch t.Format {
	case RoundRobin:
		owed := t.owed()
		for a := range t.Entrants {
			for b := range a {
				equal(e.t, "a game is owed", owed(a, b), false)
			}
		}
		for _, row := range rows {
			equal(e.t, "games", row.Games(), len(rows)-1)
		}
	case Knockout:
		bracket := t.Bracket()
		champion := bracket[len(bracket)-1][0].Winner
		for _, row := range rows {
			if MemberID(row.Player) == champion {
				equal(e.t, "the champion's rank and losses", [2]int{row.Rank, row.Losses}, [2]int{1, 0})
			} else {
				equal(e.t, "out by one loss or two draws", row.Losses == 1 || row.Losses == 0 && row.Draws >= 2, true)
			}
		}
	}
}

func eachParty(t *testing.T, test func(*evening, Format, int)) {
	for _, format := range formats {
		for n := 2; n <= 64; n++ {
			t.Run(fmt.Sprintf("%s/%d", format, n), func(t *testing.T) {
				t.Parallel()
				e := newEvening(t, uint64(n), numbered(n)...)
				e.watch = e.checkPairings
				e.do(host, Command{Type: "start", Settings: new(Settings{Format: format, Clock: usual().Clock, Minutes: 5}.Wire())})
				test(e, format, n)
			})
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
