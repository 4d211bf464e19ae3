package wire

import (
	"encoding/json"
	"maps"
	"slices"

	"siam/game"
)

// Terms is all that a rematch is played under, in the words of NewRoom. A term
// that is left out has its default, as it has there.
type Terms struct {
	Rules      game.Rules `json:"rules"`
	Clock      *Control   `json:"clock,omitempty"`
	RhinoClock *Control   `json:"rhinoClock,omitempty"`
	FairStart  bool       `json:"fairStart,omitempty"`
	Repetition bool       `json:"repetition,omitempty"`
}

var termNames = []string{"rules", "clock", "rhinoClock", "fairStart", "repetition"}

// Room is a room that has these terms.
func (t Terms) Room() NewRoom {
	return NewRoom{Rules: t.Rules, Clock: t.Clock, RhinoClock: t.RhinoClock, FairStart: t.FairStart, Repetition: t.Repetition}
}

// ReadTerms reads the field "terms". It refuses a term that it does not know,
// since to pass over one would agree to a game that was not asked for. Whether
// the rules suit the room's start is for the room to say.
func ReadTerms(data json.RawMessage) (Terms, error) {
	var named map[string]json.RawMessage
	if json.Unmarshal(data, &named) != nil {
		return Terms{}, Malformed("terms")
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if err := OneOf("terms", name, termNames); err != nil {
			return Terms{}, err
		}
	}
	var terms Terms
	if err := Decode(data, &terms); err != nil {
		return Terms{}, err
	}
	clocks := terms.Room()
	clocks.Rules = game.Rules{}
	return terms, clocks.Check()
}
