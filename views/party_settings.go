package views

import "siam/game"

// PartySettings is the host's form.
type PartySettings struct {
	Format  string
	Minutes string // as typed
	Rules   game.Rules
	Clock   ClockChoice
	Error   string // why the form was refused
}

var partyFormats = []string{"arena", "knockout", "roundRobin", "winnerStays"}
