package lobby

import (
	"slices"

	"siam/game"
	"siam/hub/internal/party/lobby/pairing"
)

// Bracket is a knockout's ties, round by round. It is read from the draw and
// the results each time, so a corrected result redraws all that follows from it.
type Bracket [][]Tie

// Tie is a meeting in a knockout: its one or two games, and one more if they leave it level.
type Tie struct {
	Players [2]MemberID `json:"players"` // nobody for a bye, and until the tie before is decided
	Set     bool        `json:"set,omitzero"`
	Decided bool        `json:"decided,omitzero"`
	Winner  MemberID    `json:"winner,omitzero"` // nobody if both dropped out
	Score   [2]float64  `json:"score,omitzero"`  // by Players, of a two-game tie
	games   []*Match
}

func drawPlaces(entrants []MemberID) []MemberID {
	draw := pairing.Draw(len(entrants))
	places := make([]MemberID, len(draw))
	for i, p := range draw {
		if p != pairing.Bye {
			places[i] = entrants[p]
		}
	}
	return places
}

// Bracket returns a knockout as it stands, and nothing for another format.
func (t *Tournament) Bracket() Bracket {
	played := map[[2]int][]*Match{}
	for _, m := range t.Matches {
		if m.Stage != Cancelled {
			played[[2]int{m.Round, m.Tie}] = append(played[[2]int{m.Round, m.Tie}], m)
		}
	}
	before := make([]Tie, len(t.places))
	for i, id := range t.places {
		before[i] = Tie{Decided: true, Winner: id}
	}
	var bracket Bracket
	for len(before) > 1 {
		round := make([]Tie, len(before)/2)
		for i := range round {
			a, b := before[2*i], before[2*i+1]
			round[i] = Tie{Players: [2]MemberID{a.Winner, b.Winner}, Set: a.Decided && b.Decided}
			round[i].settle(played[[2]int{len(bracket) + 1, i}], t.legs())
		}
		bracket, before = append(bracket, round), round
	}
	return bracket
}

// settle reads the tie's games. If the extra game is drawn too, the tie goes to
// the rhinos, who moved second in it.
func (t *Tie) settle(matches []*Match, legs int) {
	if t.Set && slices.Contains(t.Players[:], 0) {
		t.Decided, t.Winner = true, max(t.Players[0], t.Players[1])
	}
	var score [2]float64
	for _, m := range matches {
		if t.Decided || !m.between(t.Players[0], t.Players[1]) {
			continue
		}
		t.games = append(t.games, m)
		if m.IsLive() {
			continue
		}
		for i, id := range t.Players {
			side, _ := m.SideOf(id)
			score[i] += scores[m.Outcome][side]
		}
		switch extra := len(t.games) > legs; {
		case len(t.games) < legs:
		case score[0] > score[1]:
			t.Decided, t.Winner = true, t.Players[0]
		case score[0] < score[1]:
			t.Decided, t.Winner = true, t.Players[1]
		case score[0] == 0, extra && m.Outcome == BothLose:
			t.Decided = true
		case extra:
			t.Decided, t.Winner = true, m.Players[game.Rhinos]
		}
	}
	if legs > 1 {
		t.Score = score
	}
}

func (b Bracket) final() Tie { return b[len(b)-1][0] }

// HasNoChampion reports whether a knockout has finished without a winner of its final.
func (t *Tournament) HasNoChampion() bool {
	if t.Format != Knockout || !t.Finished {
		return false
	}
	final := t.Bracket().final()
	return final.Winner == 0 && (final.Decided || t.cutShort)
}

// keepsBracket reports whether a knockout could do with another outcome of one
// of its games: the same players would go through, with no game left to play.
func (t *Tournament) keepsBracket(m *Match, outcome Outcome) bool {
	changed, other := *m, *t
	changed.Outcome, other.Matches = outcome, slices.Clone(t.Matches)
	other.Matches[slices.Index(t.Matches, m)] = &changed
	before, after := t.Bracket(), other.Bracket()
	// Nothing follows from a final, so it may change its winner.
	if after.final().Decided && m.Round == len(before) {
		return true
	}
	return slices.EqualFunc(slices.Concat(before...), slices.Concat(after...), func(a, b Tie) bool {
		return a.Decided == b.Decided && a.Winner == b.Winner
	})
}

// matches returns the games that count, leaving out those that a correction undid.
func (b Bracket) matches() []*Match {
	var list []*Match
	for _, tie := range slices.Concat(b...) {
		list = append(list, tie.games...)
	}
	return list
}

// reached returns the round that each player got to. The champion's is one past the final.
func (b Bracket) reached() map[MemberID]int {
	rounds := map[MemberID]int{}
	for i, round := range b {
		for _, tie := range round {
			rounds[tie.Players[0]], rounds[tie.Players[1]], rounds[tie.Winner] = i+1, i+1, i+2
		}
	}
	return rounds
}

// survivors returns those who have a tie still to play.
func (b Bracket) survivors() []MemberID {
	var ids []MemberID
	for _, tie := range slices.Concat(b...) {
		if !tie.Decided {
			ids = append(ids, tie.Players[:]...)
		}
	}
	return ids
}

// openPlace returns a bye that a late comer can fill: one whose holder has not begun to play.
func (t *Tournament) openPlace() (int, bool) {
	for place, id := range t.places {
		hasBegun := func(m *Match) bool {
			return slices.Contains(m.Players[:], t.places[place^1]) && (m.Stage == Playing || m.Stage == Over)
		}
		if id == 0 && t.places[place^1] != 0 && !slices.ContainsFunc(t.Matches, hasBegun) {
			return place, true
		}
	}
	return 0, false
}

// outdated calls off the games that a correction or a late comer took out of the bracket.
func (l *Lobby) outdated(t *Tournament) []Change {
	counted := t.Bracket().matches()
	var changes []Change
	for _, m := range l.Live {
		if m.Tournament == t && !slices.Contains(counted, m) {
			changes = append(changes, cancelled{m.ID})
		}
	}
	return changes
}

// dueInKnockout calls each tie as soon as both its players are known, so that
// a slow game holds up only its own branch.
func (l *Lobby) dueInKnockout(t *Tournament, now Moment) []Change {
	var changes []Change
	for r, round := range t.Bracket() {
		for i, tie := range round {
			if tie.Set && !tie.Decided && !slices.ContainsFunc(tie.games, (*Match).IsLive) {
				changes = append(changes, l.call(t.nextGame(tie, r+1, i, now), now)...)
			}
		}
	}
	return changes
}

func (t *Tournament) nextGame(tie Tie, round, place int, now Moment) paired {
	if len(tie.games) == 1 {
		return tie.games[0].returnGame(round)
	}
	next := t.firstGame(fairSides(t.Matches, tie.Players[0], tie.Players[1], now), round, place)
	if len(tie.games) > 0 {
		next.Leg = DeciderLeg
	}
	return next
}
