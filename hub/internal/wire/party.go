package wire

import "siam/game"

// PartySettings is what a host picks, in a command and in the party's message.
type PartySettings struct {
	Format  string     `json:"format"`
	Rules   game.Rules `json:"rules"`
	Clock   *Control   `json:"clock,omitempty"`
	Minutes int        `json:"minutes,omitzero"` // of a timed format
	Rounds  int        `json:"rounds,omitzero"`  // of a Swiss
	Games   int        `json:"games,omitzero"`   // of each pairing in a format that is not timed: 1, the default, or 2

	FairStart   bool `json:"fairStart,omitzero"`   // games begin from an even opening
	Repetition  bool `json:"repetition,omitzero"`  // a position that stands three times is a draw
	PresentOnly bool `json:"presentOnly,omitzero"` // guests are entered only once they are here
	HardStop    bool `json:"hardStop,omitzero"`    // a timed format calls off its games when time is up
}
