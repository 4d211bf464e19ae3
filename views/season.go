package views

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"time"

	"siam/views/text"
)

// Season is the page of a party's season.
type Season struct {
	Party       Party // only its ID and Title
	Number      int
	Names       []string // of all the party's seasons, from number 1; any may be empty
	Rows        []SeasonLine
	Tournaments []SeasonTournament // newest first
	Viewer      int                // the member who reads the page
	CanHost     bool
	Error       string // why the host's form was refused
}

// SeasonLine is a player's line in a season's table, or in one tournament.
type SeasonLine struct {
	Rank, Member        int
	Name                string
	Bot                 bool
	Points              float64
	Wins, Draws, Losses int
	Tournaments, Titles int
}

// SeasonTournament is a tournament that has ended.
type SeasonTournament struct {
	Number          int
	Format          string
	Ended           time.Time
	Early, NoWinner bool
	Places          []SeasonLine
}

// SeasonMember is one member's games of a season, newest first.
type SeasonMember struct {
	ID    int
	Name  string
	Bot   bool
	Games []SeasonGame
	// Entries are credited to the member, and the member could be credited to one of People.
	Entries, People []SeasonPerson
}

// SeasonPerson names a member.
type SeasonPerson struct {
	ID   int
	Name string
}

// SeasonGame is a finished game, as one of its players saw it.
type SeasonGame struct {
	Tournament             int // 0 for a friendly game
	Side, Opponent, Reason string
	Score                  float64
	Room                   string // empty if it was not played
}

// SeasonName is what a season is called, whether or not its host has named it.
func SeasonName(lang text.Lang, number int, name string) string {
	if name == "" {
		return lang.T("season.numbered", "n", number)
	}
	return name
}

func (s Season) name(p Page) string { return SeasonName(p.Lang, s.Number, s.Names[s.Number-1]) }

func (s Season) isPresent() bool { return s.Number == len(s.Names) }

// link is the address of the season's page or file, with more of a query in pairs.
func (s Season) link(p Page, route string, pairs ...any) string {
	query := url.Values{"season": {strconv.Itoa(s.Number)}}
	for pair := range slices.Chunk(pairs, 2) {
		query.Set(fmt.Sprint(pair[0]), fmt.Sprint(pair[1]))
	}
	return p.URL("p", s.Party.ID, route) + "?" + query.Encode()
}

func lineOf(lines []SeasonLine, member int) (SeasonLine, bool) {
	if i := slices.IndexFunc(lines, func(l SeasonLine) bool { return l.Member == member }); i >= 0 {
		return lines[i], true
	}
	return SeasonLine{}, false
}

func (l SeasonLine) record() string { return fmt.Sprintf("%d–%d–%d", l.Wins, l.Draws, l.Losses) }

// podium returns those in one of the first three places. As on the wall, a place needs a win or a draw.
func (t SeasonTournament) podium(rank int) []SeasonLine {
	return slices.DeleteFunc(slices.Clone(t.Places), func(l SeasonLine) bool { return l.Rank != rank || l.Wins+l.Draws == 0 })
}

// byTournament groups the games, with the friendly ones last.
func (m SeasonMember) byTournament() (groups [][]SeasonGame) {
	games := slices.Clone(m.Games)
	slices.SortStableFunc(games, func(a, b SeasonGame) int { return b.Tournament - a.Tournament })
	for i, game := range games {
		if i == 0 || game.Tournament != games[i-1].Tournament {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], game)
	}
	return groups
}

func (s Season) tournament(number int) (SeasonTournament, bool) {
	if i := slices.IndexFunc(s.Tournaments, func(t SeasonTournament) bool { return t.Number == number }); i >= 0 {
		return s.Tournaments[i], true
	}
	return SeasonTournament{}, false
}

// inHalves writes a score such as 2½.
func inHalves(score float64) string {
	switch whole, half := math.Modf(score); {
	case half == 0:
		return strconv.Itoa(int(whole))
	case whole == 0:
		return "½"
	default:
		return strconv.Itoa(int(whole)) + "½"
	}
}
