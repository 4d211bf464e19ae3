package views

import (
	"cmp"
	"net/url"

	"siam/game"
)

// PartySettings is the host's form.
type PartySettings struct {
	Format          string
	Minutes, Rounds string // as typed
	TwoGames        bool
	Rules           game.Rules
	Clock           ClockChoice
	Fairness
	PresentOnly, HardStop bool
	Error                 string // why the form was refused
}

var partyFormats = []string{"arena", "swiss", "knockout", "roundRobin", "winnerStays"}

// ReadPartySettings reads the host's form. With an error it still returns what
// it could read, for showing the form again.
func ReadPartySettings(fields url.Values) (PartySettings, error) {
	form := PartySettings{
		Format: fields.Get("format"), Minutes: fields.Get("duration"), Rounds: fields.Get("rounds"), TwoGames: fields.Get("games") == "2",
		Fairness: ReadFairness(fields), PresentOnly: fields.Has("presentOnly"), HardStop: fields.Has("hardStop"),
	}
	var rulesErr, clockErr error
	form.Rules, rulesErr = ReadRules(fields)
	form.Clock, clockErr = ReadClock(fields)
	return form, cmp.Or(rulesErr, clockErr)
}
