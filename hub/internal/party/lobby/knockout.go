package lobby

import (
	"slices"

	"siam/game"
	"siam/hub/internal/party/lobby/pairing"
)

// Bracket is a knockout's ties, round by round. It is read from the draw and
// the results each time, so a corrected result redraws all that follows from it.
type Bracket [][]Tie

// Tie is a meeting in a knockout: one game, and a second if that is drawn.
type Tie struct {
	Players [2]MemberID `json:"players"` // nobody for a bye, and until the tie before is decided
	Set     bool        `json:"set,omitzero"`
	Decided bool        `json:"decided,omitzero"`
	Winner  MemberID    `json:"winner,omitzero"` // nobody if both dropped out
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
			round[i].settle(played[[2]int{len(bracket) + 1, i}])
		}
		bracket, before = append(bracket, round), round
	}
	return bracket
}

// settle reads the tie's games. A draw is replayed with sides swapped, and a
// second draw goes to the rhinos, who moved second in it.
func (t *Tie) settle(matches []*Match) {
	if t.Set && slices.Contains(t.Players[:], 0) {
		t.Decided, t.Winner = true, max(t.Players[0], t.Players[1])
	}
	for _, m := range matches {
		if t.Decided || !m.between(t.Players[0], t.Players[1]) {
			continue
		}
		t.games = append(t.games, m)
		switch {
		case m.IsLive():
		case m.Outcome != Draw:
			t.Decided, t.Winner = true, m.Winner()
		case len(t.games) == 2:
			t.Decided, t.Winner = true, m.Players[game.Rhinos]
		}
	}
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
			switch {
			case !tie.Set || tie.Decided || slices.ContainsFunc(tie.games, (*Match).IsLive):
			case len(tie.games) == 0:
				changes = append(changes, l.call(fairSides(t.Matches, tie.Players[0], tie.Players[1], now), r+1, i, now)...)
			default:
				drawn := tie.games[0].Players
				changes = append(changes, l.call([2]MemberID{drawn[1], drawn[0]}, r+1, i, now)...)
			}
		}
	}
	return changes
}
