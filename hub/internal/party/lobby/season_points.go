package lobby

import (
	"cmp"
	"slices"
)

// SeasonTournament is what one tournament adds to a season.
type SeasonTournament struct {
	Number  int           `json:"number"`
	Format  Format        `json:"format"`
	EndedMs int64         `json:"ended"` // when its last game did
	Early   bool          `json:"early,omitzero"`
	Winner  MemberID      `json:"winner,omitzero"` // alone in first place, unless it ended early
	Places  []SeasonPlace `json:"places"`          // of those who turned up, best first
}

// SeasonPlace is one player's result in a tournament.
type SeasonPlace struct {
	SeasonScore
	Bot int `json:"bot,omitzero"`
}

// SeasonRow is one line of a season's table.
type SeasonRow struct {
	SeasonScore
	Tournaments int `json:"tournaments"`
	Titles      int `json:"titles"` // tournaments won
}

// SeasonScore is a member's rank, season points and record.
type SeasonScore struct {
	Rank   int      `json:"rank"`
	Member MemberID `json:"member"`
	Name   string   `json:"name"`
	Points float64  `json:"points"`
	Wins   int      `json:"wins"`
	Draws  int      `json:"draws"`
	Losses int      `json:"losses"`
}

// counted returns the matches that the standings count.
func (t *Tournament) counted() []*Match {
	if t.Format == Knockout {
		return t.Bracket().matches()
	}
	return t.Matches
}

// turnedUp returns who came to a game that has a result. One that the host
// entered was played elsewhere, perhaps on a wooden board.
func (t *Tournament) turnedUp() map[MemberID]bool {
	came := map[MemberID]bool{}
	for _, m := range t.Matches {
		for side, id := range m.Players {
			if m.Stage == Over && (m.Opened || m.Ready[side] || m.Reason == reasonCorrected && m.Outcome != BothLose) {
				came[id] = true
			}
		}
	}
	return came
}

// score gives each person who turned up 1 point, 1 more for each such person
// behind them, and ½ for each who shares their place. That reads only the
// ranks, so it suits every format.
func (l *Lobby) score(t *Tournament) SeasonTournament {
	scored := SeasonTournament{Number: t.Number, Format: t.Format, EndedMs: t.quietSince.UnixMilli(), Early: t.cutShort}
	rows, _ := l.Standings(t)
	came, placed := t.turnedUp(), map[*Member]bool{}
	for _, row := range rows {
		// Of one person's two entries, the better counts.
		if m := l.creditedWith(MemberID(row.Player)); came[MemberID(row.Player)] && !placed[m] {
			placed[m] = true
			score := SeasonScore{Rank: row.Rank, Member: m.ID, Name: m.Name, Wins: row.Wins, Draws: row.Draws, Losses: row.Losses}
			scored.Places = append(scored.Places, SeasonPlace{score, m.Bot})
		}
	}
	places := scored.Places
	for i, place := range places {
		for _, other := range places {
			switch {
			case place.Bot > 0 || other.Bot > 0:
			case other.Member == place.Member || other.Rank > place.Rank:
				places[i].Points++
			case other.Rank == place.Rank:
				places[i].Points += .5
			}
		}
	}
	if !t.cutShort && len(places) > 0 && places[0].Rank == 1 && (len(rows) == 1 || rows[1].Rank > 1) {
		scored.Winner = places[0].Member
	}
	return scored
}

// addUp returns the table: people by points, then by tournaments won.
func addUp(tournaments []SeasonTournament) []SeasonRow {
	rows, index := []SeasonRow{}, map[MemberID]int{}
	for _, t := range tournaments {
		for _, place := range t.Places {
			if place.Bot > 0 {
				continue
			}
			if _, listed := index[place.Member]; !listed {
				index[place.Member] = len(rows)
				rows = append(rows, SeasonRow{SeasonScore: SeasonScore{Member: place.Member, Name: place.Name}})
			}
			row := &rows[index[place.Member]]
			row.Points += place.Points
			row.Wins, row.Draws, row.Losses = row.Wins+place.Wins, row.Draws+place.Draws, row.Losses+place.Losses
			row.Tournaments++
			if t.Winner == place.Member {
				row.Titles++
			}
		}
	}
	compare := func(a, b SeasonRow) int { return cmp.Or(cmp.Compare(b.Points, a.Points), b.Titles-a.Titles) }
	slices.SortFunc(rows, func(a, b SeasonRow) int { return cmp.Or(compare(a, b), cmp.Compare(a.Member, b.Member)) })
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && compare(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}
