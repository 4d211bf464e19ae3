package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/party/lobby/pairing"
)

// LastRound returns how many rounds a round robin takes, as far as can be told.
// Late comers and those who sit out add rounds at the end.
func (t *Tournament) LastRound() int { return max(t.Round, pairing.Rounds(len(t.Entrants))) }

// isInFirstHalf reports whether a late comer may still enter. Each round that
// they missed is one more for everyone to wait through.
func (t *Tournament) isInFirstHalf() bool { return 2*t.Round <= pairing.Rounds(len(t.Entrants))+1 }

// owed returns whether two places in the draw have yet to meet.
func (t *Tournament) owed() func(a, b int) bool {
	met := make(map[[2]MemberID]bool, 2*len(t.Matches))
	for _, m := range t.Matches {
		if m.Stage != Cancelled {
			met[m.Players], met[[2]MemberID{m.Players[1], m.Players[0]}] = true, true
		}
	}
	return func(a, b int) bool { return !met[[2]MemberID{t.Entrants[a], t.Entrants[b]}] }
}

// LastCall returns when a round robin gives up on the games of those who sit
// out. It is zero unless those are all that it waits for.
func (l *Lobby) LastCall() time.Time {
	if t := l.Running(); t != nil && t.Format == RoundRobin && !t.IsHeld() && !l.isPlaying(t) {
		return t.quietSince.Add(ReadyWait)
	}
	return time.Time{}
}

func (l *Lobby) dueInRoundRobin(t *Tournament, now Moment) []Change {
	if l.isPlaying(t) {
		return nil
	}
	owed := t.owed()
	var players []int
	for place, id := range t.Entrants {
		if l.Member(id).available() {
			players = append(players, place)
		}
	}
	pairs := pairing.Circle(len(t.Entrants), t.Round)
	if len(players) < len(t.Entrants) || slices.ContainsFunc(pairs, func(p pairing.Pair) bool { return !owed(p[0], p[1]) }) {
		pairs = pairing.CatchUp(players, owed)
	}
	if len(pairs) == 0 {
		return l.closeRoundRobin(t, owed, now)
	}

	var round roundBegan
	for _, place := range players {
		if !slices.ContainsFunc(pairs, func(p pairing.Pair) bool { return p[0] == place || p[1] == place }) {
			round.Byes = append(round.Byes, t.Entrants[place])
		}
	}
	changes := []Change{round}
	for _, p := range pairs {
		changes = append(changes, l.call([2]MemberID{t.Entrants[p[0]], t.Entrants[p[1]]}, t.Round+1, 0, now)...)
	}
	return changes
}

// closeRoundRobin scores each game that can't be played against whichever of
// its two dropped out first, so that everyone ends on the same number of games.
func (l *Lobby) closeRoundRobin(t *Tournament, owed func(a, b int) bool, now Moment) []Change {
	var changes []Change
	mayReturn := false
	for a := range t.Entrants {
		for b := range a {
			if !owed(a, b) {
				continue
			}
			winner, loser := l.Member(t.Entrants[a]), l.Member(t.Entrants[b])
			if loser.available() || !winner.available() && winner.dropped < loser.dropped {
				winner, loser = loser, winner
			}
			changes = append(changes, awarded{winner.ID, loser.ID})
			mayReturn = mayReturn || !winner.Gone && !loser.Gone
		}
	}
	switch {
	case mayReturn && !now.isPast(l.LastCall()):
		return nil
	case mayReturn && l.isDeserted(now):
		return []Change{held{Since: now.Now}}
	}
	return append(changes, finished{})
}
