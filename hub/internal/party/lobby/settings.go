package lobby

import (
	"time"

	"siam/game"
	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// Format is a way to run a tournament.
type Format string

// The formats.
const (
	WinnerStays Format = "winnerStays"
	RoundRobin  Format = "roundRobin"
	Knockout    Format = "knockout"
	Arena       Format = "arena"
	Swiss       Format = "swiss"
)

// How long a timed format runs unless the host says otherwise, and the longest that it may.
const (
	UsualMinutes = 30
	MaxMinutes   = 720
)

// The limits of a Swiss.
const (
	MinSwiss  = 4 // entrants at its start
	MaxRounds = 30
)

// Timed reports whether the format runs for a set time rather than to a last game.
func (f Format) Timed() bool { return f == WinnerStays || f == Arena }

// HasRounds reports whether all the format's games of a round end before the next is paired.
func (f Format) HasRounds() bool { return f == RoundRobin || f == Swiss }

// Order returns what ranks the players, then its tie-breaks.
func (f Format) Order() []ranking.Criterion {
	switch f {
	case Knockout:
		return []ranking.Criterion{ranking.Round}
	case RoundRobin:
		return []ranking.Criterion{ranking.Points, ranking.HeadToHead, ranking.Berger, ranking.Wins}
	case Swiss:
		return []ranking.Criterion{ranking.Points, ranking.Buchholz, ranking.Berger, ranking.Wins}
	case WinnerStays:
		return []ranking.Criterion{ranking.Points, ranking.Streak, ranking.FewerGames}
	}
	return []ranking.Criterion{ranking.Points, ranking.FewerGames, ranking.Berger}
}

// Settings is what the host has picked, as it is stored.
type Settings struct {
	Format  Format         `json:"format"`
	Rules   game.Rules     `json:"rules"`
	Clock   *table.Control `json:"clock,omitempty"`
	Minutes int            `json:"minutes,omitzero"` // of a timed format
	Rounds  int            `json:"rounds,omitzero"`  // of a Swiss
	Games   int            `json:"games,omitzero"`   // of each pairing, where 0 means 1

	FairStart   bool `json:"fairStart,omitzero"`
	Repetition  bool `json:"repetition,omitzero"`
	PresentOnly bool `json:"presentOnly,omitzero"`
	HardStop    bool `json:"hardStop,omitzero"`

	// TournamentsOnly keeps FairStart and Repetition out of friendly games.
	TournamentsOnly bool `json:"tournamentsOnly,omitzero"`
}

// forFriends returns the settings of a friendly game.
func (s Settings) forFriends() Settings {
	if s.TournamentsOnly {
		s.FairStart, s.Repetition = false, false
	}
	return s
}

// usual are the settings of a new party.
func usual() Settings {
	return Settings{Format: Arena, Clock: &table.Control{InitialMs: 180_000, IncrementMs: 2_000}, Minutes: UsualMinutes}
}

func settingsOf(asked wire.PartySettings) Settings {
	return Settings{
		Format: Format(asked.Format), Rules: asked.Rules, Clock: (*table.Control)(asked.Clock),
		Minutes: asked.Minutes, Rounds: asked.Rounds, Games: asked.Games,
		FairStart: asked.FairStart, Repetition: asked.Repetition, PresentOnly: asked.PresentOnly, HardStop: asked.HardStop,
	}
}

// SettingsIn returns the settings that some changes would give the party, if they give it any.
func SettingsIn(changes []Change) (Settings, bool) {
	for _, change := range changes {
		if e, is := change.(configured); is {
			return e.Settings, true
		}
	}
	return Settings{}, false
}

// Wire returns the settings as the protocol has them.
func (s Settings) Wire() wire.PartySettings {
	return wire.PartySettings{
		Format: string(s.Format), Rules: s.Rules, Clock: (*wire.Control)(s.Clock),
		Minutes: s.Minutes, Rounds: s.Rounds, Games: s.Games,
		FairStart: s.FairStart, Repetition: s.Repetition, PresentOnly: s.PresentOnly, HardStop: s.HardStop,
	}
}

func (s Settings) duration() time.Duration { return time.Duration(s.Minutes) * time.Minute }

func (s Settings) check() error {
	switch s.Format {
	case WinnerStays, RoundRobin, Knockout, Arena, Swiss:
	default:
		return refusal.BadMessage.New("oneOf", "field", "format", "values", `"winnerStays", "roundRobin", "knockout", "arena", "swiss"`)
	}
	if s.Minutes < 0 || s.Minutes > MaxMinutes || s.Minutes == 0 && s.Format.Timed() {
		return refusal.BadMessage.New("range", "field", "minutes", "min", 1, "max", MaxMinutes)
	}
	if s.Rounds < 0 || s.Rounds > MaxRounds || s.Rounds == 0 && s.Format == Swiss {
		return refusal.BadMessage.New("range", "field", "rounds", "min", 1, "max", MaxRounds)
	}
	if s.Games < 0 || s.Games > 2 {
		return refusal.BadMessage.New("range", "field", "games", "min", 1, "max", 2)
	}
	if s.Games == 2 && s.Format.Timed() {
		return refusal.BadMessage.Saying("partyrefusal.twoGames")
	}
	if s.Clock != nil && s.Clock.Days != 0 {
		return refusal.BadMessage.Saying("slow.noParty")
	}
	return wire.NewRoom{Rules: s.Rules, Clock: s.Wire().Clock}.Check()
}
