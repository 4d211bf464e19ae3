package lobby

import (
	"slices"

	"siam/hub/internal/room/table"
)

// The games of a two-game tie. Any other game has no leg.
const (
	firstLeg   = 1
	secondLeg  = 2 // from the first's start, with sides swapped
	DeciderLeg = 3 // of a knockout's tie that is level
)

// legs returns how many games each pairing plays.
func (s Settings) legs() int { return max(s.Games, 1) }

// forDecider returns the settings of a decider: a fair start, and half the clock in whole seconds.
func (s Settings) forDecider() Settings {
	half := func(ms int64) int64 { return ms / 2000 * 1000 }
	s.FairStart, s.Clock = true, &table.Control{InitialMs: max(half(s.Clock.InitialMs), 1000), IncrementMs: half(s.Clock.IncrementMs)}
	return s
}

// firstGame is the game with which two entrants begin their meeting.
func (t *Tournament) firstGame(players [2]MemberID, round, tie int) paired {
	game := paired{Players: players, Round: round, Tie: tie}
	if t.legs() > 1 {
		game.Leg = firstLeg
	}
	return game
}

// returnGame is the game that follows a match, with sides swapped.
func (m *Match) returnGame(round int) paired {
	game := paired{Players: [2]MemberID{m.Players[1], m.Players[0]}, Round: round, Tie: m.Tie, Follows: m.ID}
	if m.Leg == firstLeg {
		game.Leg = secondLeg
	}
	return game
}

// halfPlayed returns the finished first legs of the current round whose second is yet to be called.
func (t *Tournament) halfPlayed() []*Match {
	var firsts []*Match
	followed := map[int]bool{}
	for _, m := range slices.Backward(t.Matches) {
		switch {
		case m.Round != t.Round:
			return firsts
		case m.Stage == Cancelled:
		case m.Leg == secondLeg:
			followed[m.Follows] = true
		case m.Leg == firstLeg && m.Stage == Over && !followed[m.ID]:
			firsts = append(firsts, m)
		}
	}
	return firsts
}

func (l *Lobby) callReturnGames(firsts []*Match, now Moment) []Change {
	var changes []Change
	for _, m := range firsts {
		changes = append(changes, l.call(m.returnGame(m.Round), now)...)
	}
	return changes
}
