package wire

import "siam/game"

// PartySettings is what a host picks, in a command and in the party's message.
type PartySettings struct {
	Format  string     `json:"format"`
	Rules   game.Rules `json:"rules"`
	Clock   *Control   `json:"clock,omitempty"`
	Minutes int        `json:"minutes,omitzero"` // of a timed format
}
