package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/party/lobby/pairing"
	"siam/hub/internal/party/lobby/ranking"
)

// Tournament is one competition of a party, which may hold several in turn.
type Tournament struct {
	Number int // from 1
	Settings
	Entrants []MemberID // in the order of the draw, then late comers
	Matches  []*Match
	Ends     time.Time  // of a timed format: no pairing is made after it
	Round    int        // of a round robin or a Swiss, from 1
	Byes     []MemberID // who has no game in that round
	Absent   []MemberID // left out of the draw, for not being here

	HeldSince  time.Time
	HeldByHost bool // otherwise it waits for any guest to come back
	Finished   bool
	cutShort   bool

	places       []MemberID // a knockout's first round; nobody for a bye
	pastByes     []MemberID // of a Swiss, this round's included
	runningSince time.Time  // when it began, or was last resumed
	quietSince   time.Time  // when a match last ended
}

// Has reports whether a member was entered.
func (t *Tournament) Has(id MemberID) bool { return slices.Contains(t.Entrants, id) }

// IsHeld reports whether pairings and deadlines are stopped.
func (t *Tournament) IsHeld() bool { return !t.HeldSince.IsZero() }

// EndedEarly reports whether the host ended the tournament.
func (t *Tournament) EndedEarly() bool { return t.cutShort }

// LastRound returns how many rounds the tournament takes, as far as can be told.
// In a round robin, late comers and those who sit out add rounds at the end.
func (t *Tournament) LastRound() int {
	if t.Format == Swiss {
		return t.Rounds
	}
	return max(t.Round, pairing.Rounds(len(t.Entrants)))
}

// isInFirstHalf reports whether a late comer may still enter. In a round robin, each
// round that they missed is one more for everyone to wait through.
func (t *Tournament) isInFirstHalf() bool {
	if t.Format == Swiss {
		return 2*t.Round <= t.Rounds+1 && t.Round < t.Rounds
	}
	return 2*t.Round <= pairing.Rounds(len(t.Entrants))+1
}

func (t *Tournament) resume(now time.Time) Change {
	e := resumed{Deadline: now.Add(ReadyWait)}
	if t.Format.Timed() {
		e.Ends = t.Ends.Add(now.Sub(t.HeldSince))
	}
	return e
}

func (l *Lobby) dueInTournament(now Moment) []Change {
	t := l.Running()
	if t == nil {
		return nil
	}
	if !l.isPlaying(t) && t.isComplete() {
		return []Change{finished{}}
	}
	if t.IsHeld() && !t.HeldByHost && !l.isDeserted(now) {
		return []Change{t.resume(now.Now)}
	}
	if changes := l.admit(t, now); changes != nil || t.IsHeld() {
		return changes
	}
	switch {
	case t.Format == Knockout:
		return l.dueInKnockout(t, now)
	case t.Format == RoundRobin:
		return l.dueInRoundRobin(t, now)
	case t.Format == Swiss:
		return l.dueInSwiss(t, now)
	case !now.Now.Before(t.Ends):
		return l.timeUp(t)
	case t.Format == Arena:
		return l.dueInArena(t, now)
	}
	return l.dueAtTheTable(t, now)
}

// isComplete reports whether every game of a schedule has been paired and, in
// a knockout, decided. Not even a hold keeps the podium waiting then.
func (t *Tournament) isComplete() bool {
	switch t.Format {
	case Knockout:
		return t.Bracket().final().Decided
	case Swiss:
		return t.Round == t.Rounds && len(t.halfPlayed()) == 0
	}
	games, n := 0, len(t.Entrants)
	for _, m := range t.Matches {
		if m.Stage != Cancelled {
			games++
		}
	}
	return t.Format == RoundRobin && games == t.legs()*n*(n-1)/2
}

// takes reports whether a member is one to enter, at the draw or later.
func (s Settings) takes(m *Member, now Moment) bool {
	return m.available() && (!s.PresentOnly || now.here(m))
}

// admit enters one late comer, if the format still has a place.
func (l *Lobby) admit(t *Tournament, now Moment) []Change {
	late := l.inLine(func(m *Member) bool { return !t.Has(m.ID) && t.takes(m, now) })
	if len(late) == 0 {
		return nil
	}
	place, open := 0, now.Now.Before(t.Ends) || t.IsHeld()
	switch t.Format {
	case Knockout:
		place, open = t.openPlace()
	case RoundRobin, Swiss:
		open = t.isInFirstHalf()
	}
	return changeTo(open, false, entered{late[0].ID, place})
}

func (l *Lobby) isPlaying(t *Tournament) bool {
	return slices.ContainsFunc(l.Live, func(m *Match) bool { return m.Tournament == t })
}

// isWaiting reports whether the running tournament could call a member now.
func (l *Lobby) isWaiting(m *Member) bool {
	return m.available() && m.Match == nil && l.Current.Has(m.ID)
}

// call pairs two entrants. A friendly game that one of them is still in gives way.
func (l *Lobby) call(game paired, now Moment) []Change {
	var changes []Change
	game.Room, game.Deadline = now.NewRoom(), now.Now.Add(ReadyWait)
	for side, id := range game.Players {
		m := l.Member(id)
		if m.Match != nil {
			changes = append(changes, cancelled{m.Match.ID})
		}
		game.Ready[side] = m.Bot > 0
	}
	return append(changes, game)
}

// Standings ranks a tournament's entrants or, for nil, those who played friendly games this evening.
func (l *Lobby) Standings(t *Tournament) ([]ranking.Row, []ranking.Criterion) {
	var (
		format  Format
		players []MemberID
		matches []*Match
		reached map[MemberID]int
	)
	if t == nil {
		for _, m := range l.Matches[l.earlierMatches:] {
			if m.Tournament == nil && m.Stage == Over {
				matches, players = append(matches, m), append(players, m.Players[:]...)
			}
		}
	} else {
		format, players, matches = t.Format, slices.Clone(t.Entrants), t.counted()
	}
	if format == Knockout {
		reached = t.Bracket().reached()
	}

	slices.Sort(players)
	rows := []ranking.Row{}
	for _, id := range slices.Compact(players) {
		row := ranking.Row{Player: int(id), Round: reached[id]}
		if format == Swiss {
			row.Byes = t.ByesOf(id)
			row.Points = float64(row.Byes) * t.byePoints()
		}
		rows = append(rows, row)
	}
	var games []ranking.Game
	for _, m := range matches {
		if m.Stage == Over {
			games = append(games, ranking.Game{Players: [2]int{int(m.Players[0]), int(m.Players[1])}, Scores: scores[m.Outcome]})
		}
	}
	ranking.Rank(rows, games, format.Order())
	if t != nil && t.HasNoChampion() {
		ranking.Vacate(rows)
	}
	return rows, format.Order()
}

var scores = map[Outcome][2]float64{ElephantsWin: {1, 0}, RhinosWin: {0, 1}, Draw: {.5, .5}, BothLose: {0, 0}}
