// Package ranking turns results into standings, and standings into CSV.
package ranking

import (
	"cmp"
	"math"
	"slices"
)

// Game is one result: each player, and their score of 1, ½ or 0.
type Game struct {
	Players [2]int
	Scores  [2]float64
}

// Row is one player's line of the standings.
type Row struct {
	Rank   int     `json:"rank"` // shared by those whom no criterion separates
	Player int     `json:"member"`
	Points float64 `json:"points"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Byes   int     `json:"byes,omitzero"` // of a Swiss, whose points are in Points

	Round      int     `json:"round,omitzero"`      // how far they got in a knockout
	HeadToHead float64 `json:"headToHead,omitzero"` // points against those level on points
	Buchholz   float64 `json:"buchholz,omitzero"`   // each game's opponent's points
	Berger     float64 `json:"berger,omitzero"`     // Sonneborn-Berger: each score times that opponent's points
	Streak     int     `json:"streak,omitzero"`     // the longest run of wins
}

// Games returns how many results the row counts.
func (r Row) Games() int { return r.Wins + r.Draws + r.Losses }

// Criterion is one step of an order of merit. Its value is its name in messages.
type Criterion string

// The criteria. More is better in each, but for FewerGames.
const (
	Points     Criterion = "points"
	Round      Criterion = "round"
	HeadToHead Criterion = "headToHead"
	Buchholz   Criterion = "buchholz"
	Berger     Criterion = "berger"
	Wins       Criterion = "wins"
	Streak     Criterion = "streak"
	FewerGames Criterion = "fewerGames"
)

func (c Criterion) of(r Row) float64 {
	switch c {
	case Round:
		return float64(r.Round)
	case HeadToHead:
		return r.HeadToHead
	case Buchholz:
		return r.Buchholz
	case Berger:
		return r.Berger
	case Wins:
		return float64(r.Wins)
	case Streak:
		return float64(r.Streak)
	case FewerGames:
		if r.Games() == 0 {
			return math.Inf(-1) // staying away is no merit
		}
		return -float64(r.Games())
	}
	return r.Points
}

// Rank fills in rows from games, which are in order of play, and sorts them by
// the criteria. Each row comes with its Player, and with its Round, or its Byes
// and their Points, where those count; every player of games has one.
func Rank(rows []Row, games []Game, order []Criterion) {
	tally(rows, games)
	// Every phone is sent each number that changes, so a Swiss and the rest go without each other's.
	for i := range rows {
		if r := &rows[i]; slices.Contains(order, Buchholz) {
			r.HeadToHead, r.Streak = 0, 0
		} else {
			r.Buchholz = 0
		}
	}
	compare := func(a, b Row) int {
		for _, c := range order {
			if d := cmp.Compare(c.of(b), c.of(a)); d != 0 {
				return d
			}
		}
		return 0
	}
	slices.SortStableFunc(rows, compare)
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && compare(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// Vacate leaves the first place of ranked rows empty. Those who held it are second,
// and others move down only as far as it takes to stay behind them.
func Vacate(rows []Row) {
	was, is := 0, 1
	for i := range rows {
		if rows[i].Rank != was {
			was, is = rows[i].Rank, max(rows[i].Rank, is+1)
		}
		rows[i].Rank = is
	}
}

// tally sums halves and quarters, which a float holds exactly.
func tally(rows []Row, games []Game) {
	rowOf := make(map[int]*Row, len(rows))
	for i := range rows {
		rowOf[rows[i].Player] = &rows[i]
	}
	run := make(map[int]int, len(rows))
	for _, g := range games {
		for side, player := range g.Players {
			row := rowOf[player]
			row.Points += g.Scores[side]
			switch g.Scores[side] {
			case 1:
				row.Wins++
				run[player]++
				row.Streak = max(row.Streak, run[player])
			case 0:
				row.Losses++
				run[player] = 0
			default:
				row.Draws++
				run[player] = 0
			}
		}
	}
	for _, g := range games {
		for side, player := range g.Players {
			row, opponent := rowOf[player], rowOf[g.Players[1-side]]
			row.Buchholz += opponent.Points
			row.Berger += g.Scores[side] * opponent.Points
			if row.Points == opponent.Points {
				row.HeadToHead += g.Scores[side]
			}
		}
	}
}
