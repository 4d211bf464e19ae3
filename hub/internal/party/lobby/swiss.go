package lobby

import (
	"slices"

	"siam/hub/internal/party/lobby/pairing"
)

// byePoints is what a Swiss gives for a bye: as much as winning the round.
func (t *Tournament) byePoints() float64 { return float64(t.legs()) }

// ByesOf returns how many byes a Swiss has given a member.
func (t *Tournament) ByesOf(id MemberID) int {
	n := 0
	for _, had := range t.pastByes {
		if had == id {
			n++
		}
	}
	return n
}

// records returns what the pairing needs to know of some entrants. A game that
// was lost unplayed counts as any other, as it does in the list of results.
func (t *Tournament) records(players []MemberID) []pairing.Record {
	records, of := make([]pairing.Record, len(players)), map[MemberID]*pairing.Record{}
	for i, id := range players {
		byes := t.ByesOf(id)
		records[i] = pairing.Record{Player: int(id), Met: map[int]int{}, Byes: byes, Points: float64(byes) * t.byePoints()}
		of[id] = &records[i]
	}
	for _, m := range t.Matches {
		for side, id := range m.Players {
			r := of[id]
			if r == nil || m.Stage != Over {
				continue
			}
			r.Points += scores[m.Outcome][side]
			r.Lean += 1 - 2*side
			if m.Leg <= firstLeg {
				r.Met[int(m.Players[1-side])]++
				r.Last = 1 - 2*side
			}
		}
	}
	return records
}

// dueInSwiss pairs each round when the last is over, among those who can play.
// Whoever sits a round out scores nothing in it.
func (l *Lobby) dueInSwiss(t *Tournament, now Moment) []Change {
	if changes := l.callReturnGames(t.halfPlayed(), now); changes != nil || l.isPlaying(t) {
		return changes
	}
	players := slices.DeleteFunc(slices.Clone(t.Entrants), func(id MemberID) bool { return !l.Member(id).available() })
	if len(players) < 2 {
		staying := l.members(func(m *Member) bool { return !m.Gone && t.Has(m.ID) })
		return l.afterLastCall(len(staying) > 1, []Change{finished{}}, now)
	}
	pairs, bye := pairing.Swiss(t.records(players), t.legs(), t.Round+1 < t.Rounds)
	slices.SortFunc(pairs, func(a, b pairing.Pair) int { return a[0] - b[0] }) // which packs smaller in a message of changes
	var round roundBegan
	if bye != pairing.Bye {
		round.Byes = []MemberID{MemberID(bye)}
	}
	changes := []Change{round}
	for _, p := range pairs {
		changes = append(changes, l.call(t.firstGame([2]MemberID{MemberID(p[0]), MemberID(p[1])}, t.Round+1, 0), now)...)
	}
	return changes
}
