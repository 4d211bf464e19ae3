package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/party/lobby/pairing"
)

// meetings holds the games that count between each two entrants.
type meetings map[[2]MemberID][]*Match

func (t *Tournament) meetings() meetings {
	met := make(meetings, len(t.Matches))
	for _, m := range t.Matches {
		if m.Stage != Cancelled {
			pair := unordered(m.Players[0], m.Players[1])
			met[pair] = append(met[pair], m)
		}
	}
	return met
}

func unordered(a, b MemberID) [2]MemberID { return [2]MemberID{min(a, b), max(a, b)} }

func (met meetings) of(a, b MemberID) []*Match { return met[unordered(a, b)] }

// owed returns whether two places in the draw have a game yet to play.
func (t *Tournament) owed(met meetings) func(a, b int) bool {
	return func(a, b int) bool { return len(met.of(t.Entrants[a], t.Entrants[b])) < t.legs() }
}

// LastCall returns when a round robin or a Swiss gives up on those who sit
// out. It is zero unless those are all that it waits for.
func (l *Lobby) LastCall() time.Time {
	if t := l.Running(); t != nil && t.Format.HasRounds() && !t.IsHeld() && !l.isPlaying(t) {
		return t.quietSince.Add(ReadyWait)
	}
	return time.Time{}
}

func (l *Lobby) dueInRoundRobin(t *Tournament, now Moment) []Change {
	// The second game of someone who sits out is put off, like the rest of their games.
	firsts := slices.DeleteFunc(t.halfPlayed(), func(m *Match) bool {
		return !l.Member(m.Players[0]).available() || !l.Member(m.Players[1]).available()
	})
	if changes := l.callReturnGames(firsts, now); changes != nil || l.isPlaying(t) {
		return changes
	}
	met := t.meetings()
	owed := t.owed(met)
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
		return l.closeRoundRobin(t, met, now)
	}

	var round roundBegan
	for _, place := range players {
		if !slices.ContainsFunc(pairs, func(p pairing.Pair) bool { return p[0] == place || p[1] == place }) {
			round.Byes = append(round.Byes, t.Entrants[place])
		}
	}
	changes := []Change{round}
	for _, p := range pairs {
		a, b := t.Entrants[p[0]], t.Entrants[p[1]]
		game := t.firstGame([2]MemberID{a, b}, t.Round+1, 0)
		if played := met.of(a, b); len(played) > 0 {
			game = played[0].returnGame(t.Round + 1)
		}
		changes = append(changes, l.call(game, now)...)
	}
	return changes
}

// closeRoundRobin scores each game that can't be played against whichever of
// its two dropped out first, so that everyone ends on the same number of games.
func (l *Lobby) closeRoundRobin(t *Tournament, met meetings, now Moment) []Change {
	var changes []Change
	owed, mayReturn := t.owed(met), false
	for a := range t.Entrants {
		for b := range a {
			if !owed(a, b) {
				continue
			}
			winner, loser := l.Member(t.Entrants[a]), l.Member(t.Entrants[b])
			if loser.available() || !winner.available() && winner.dropped < loser.dropped {
				winner, loser = loser, winner
			}
			changes = append(changes, t.awards(winner.ID, loser.ID, met.of(winner.ID, loser.ID))...)
			mayReturn = mayReturn || !winner.Gone && !loser.Gone
		}
	}
	return l.afterLastCall(mayReturn, append(changes, finished{}), now)
}

// awards gives a winner the games that two have left, on the sides that they would have had.
func (t *Tournament) awards(winner, loser MemberID, played []*Match) []Change {
	switch {
	case t.legs() == 1:
		return []Change{awarded{Winner: winner, Loser: loser}}
	case len(played) == 0:
		return []Change{awarded{winner, loser, firstLeg, false}, awarded{winner, loser, secondLeg, true}}
	}
	return []Change{awarded{winner, loser, secondLeg, played[0].Players[0] == winner}}
}

// afterLastCall returns the changes that end a tournament, once those who may return have had their time to.
func (l *Lobby) afterLastCall(mayReturn bool, ending []Change, now Moment) []Change {
	switch {
	case mayReturn && !now.isPast(l.LastCall()):
		return nil
	case mayReturn && l.isDeserted(now):
		return []Change{held{Since: now.Now}}
	}
	return ending
}
