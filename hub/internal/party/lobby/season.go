package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// seasonStart is where a season begins: after so many tournaments and matches.
type seasonStart struct {
	name                 string
	tournaments, matches int
}

// seasonStarts includes the first season, which begins with the party.
func (l *Lobby) seasonStarts() []seasonStart {
	if len(l.seasons) == 0 {
		return []seasonStart{{}}
	}
	return l.seasons
}

// beginSeason only names a season that has had no tournament, so a second tap leaves no empty one behind.
func (l *Lobby) beginSeason(r request) ([]Change, error) {
	name := ""
	if wire.FitName(r.Name) != "" {
		var err error
		if name, err = wire.CleanName(r.Name); err != nil {
			return nil, err
		}
	}
	present, err := l.Season(0)
	switch {
	case err != nil:
		return nil, err
	case l.Running() != nil:
		return nil, stale("running")
	case len(present.Tournaments) > 0:
		return []Change{seasonBegan{name}}, nil
	case present.Name == name && len(l.seasons) > 0:
		return nil, nil
	}
	return []Change{seasonNamed{name}}, nil
}

type seasonBegan struct {
	Name string `json:"name,omitzero"`
}

func (e seasonBegan) apply(l *Lobby, _ time.Time) {
	l.seasons = append(slices.Clone(l.seasonStarts()), seasonStart{e.Name, len(l.Tournaments), len(l.Matches)})
}

type seasonNamed struct {
	Name string `json:"name,omitzero"`
}

func (e seasonNamed) apply(l *Lobby, _ time.Time) {
	l.seasons = slices.Clone(l.seasonStarts())
	l.seasons[len(l.seasons)-1].name = e.Name
}

// SeasonName tells a party's seasons apart.
type SeasonName struct {
	Number int    `json:"number"` // from 1
	Name   string `json:"name,omitzero"`
}

// Season is a run of tournaments, added up. It is read from their results each
// time, so it follows a correction or a new name.
type Season struct {
	SeasonName
	Seasons     []SeasonName       `json:"seasons"` // all of the party's, oldest first
	Rows        []SeasonRow        `json:"rows"`
	Tournaments []SeasonTournament `json:"tournaments"` // those that have ended, oldest first

	lobby   *Lobby
	matches []*Match // made during the season
}

// Season returns a season by its number, or for 0 the present one.
func (l *Lobby) Season(number int) (Season, error) {
	starts := l.seasonStarts()
	if number < 0 || number > len(starts) {
		return Season{}, refusal.NotFound.Saying("club.errNoSeason")
	} else if number == 0 {
		number = len(starts)
	}
	from, to := starts[number-1], seasonStart{tournaments: len(l.Tournaments), matches: len(l.Matches)}
	if number < len(starts) {
		to = starts[number]
	}
	s := Season{SeasonName: SeasonName{number, from.name}, Tournaments: []SeasonTournament{}, lobby: l, matches: l.Matches[from.matches:to.matches]}
	for i, start := range starts {
		s.Seasons = append(s.Seasons, SeasonName{i + 1, start.name})
	}
	for _, t := range l.Tournaments[from.tournaments:to.tournaments] {
		if !t.Finished {
			continue
		}
		if scored := l.score(t); len(scored.Places) > 0 {
			s.Tournaments = append(s.Tournaments, scored)
		}
	}
	s.Rows = addUp(s.Tournaments)
	return s, nil
}

// SeasonGame is a finished game, as one of its players saw it.
type SeasonGame struct {
	ID           int      `json:"id"`
	Tournament   int      `json:"tournament,omitzero"`
	Side         string   `json:"side"`
	Opponent     MemberID `json:"opponent"`
	OpponentName string   `json:"opponentName"`
	Score        float64  `json:"score"`
	Reason       string   `json:"reason"`
	Room         string   `json:"room,omitzero"` // if it was played
}

// MemberGames is a member with their games of a season.
type MemberGames struct {
	MemberName
	Bot     int          `json:"bot,omitzero"`
	Entries []MemberName `json:"entries,omitzero"` // others whose results count for them
	Games   []SeasonGame `json:"games"`
}

// GamesOf returns a member's games of the season, oldest first: the friendly
// ones, and those that count in a tournament, even one that still runs.
func (s Season) GamesOf(id MemberID) (*MemberGames, error) {
	if s.lobby.Member(id) == nil {
		return nil, errNoMember
	}
	member := s.lobby.creditedWith(id)
	games, counted := []SeasonGame{}, map[*Tournament][]*Match{}
	for _, m := range s.matches {
		players := []*Member{s.lobby.creditedWith(m.Players[0]), s.lobby.creditedWith(m.Players[1])}
		seat := slices.Index(players, member)
		if seat < 0 || m.Stage != Over || players[0] == players[1] {
			continue
		}
		side, _ := m.SideOf(m.Players[seat])
		opponent := players[1-seat]
		game := SeasonGame{ID: m.ID, Side: side.String(), Opponent: opponent.ID, OpponentName: opponent.Name, Score: scores[m.Outcome][side], Reason: m.Reason}
		if t := m.Tournament; t != nil {
			if counted[t] == nil {
				counted[t] = t.counted()
			}
			if !slices.Contains(counted[t], m) {
				continue
			}
			game.Tournament = t.Number
		}
		if m.Opened {
			game.Room = m.Room
		}
		games = append(games, game)
	}
	return &MemberGames{MemberName{member.ID, member.Name}, member.Bot, s.lobby.otherEntries(member), games}, nil
}
