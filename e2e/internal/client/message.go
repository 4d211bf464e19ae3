package client

import (
	"encoding/json"
	"fmt"
	"slices"

	"siam/game"
)

// Message is something that the server said. Fields outside the protocol's core are in Raw.
type Message struct {
	Type string
	V    int // zero unless it is an event or a snapshot
	Raw  []byte
}

// UnmarshalJSON keeps the whole message.
func (m *Message) UnmarshalJSON(data []byte) error {
	var head struct {
		Type string
		V    int
	}
	err := json.Unmarshal(data, &head)
	*m = Message{Type: head.Type, V: head.V, Raw: slices.Clone(data)}
	return err
}

// Decode reads the message into a value.
func (m Message) Decode(into any) error { return json.Unmarshal(m.Raw, into) }

// Field returns the value at a path, such as ("seats", "e", "name"), as text. It is empty if there is none.
func (m Message) Field(path ...string) string {
	raw := json.RawMessage(m.Raw)
	for _, key := range path {
		var object map[string]json.RawMessage
		_ = json.Unmarshal(raw, &object)
		raw = object[key]
	}
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return text
	}
	return string(raw)
}

func (m Message) String() string { return string(m.Raw) }

// State is a room's current game, as a client that follows the stream knows it.
type State struct {
	V        int
	Game     int
	Rules    game.Rules
	Position game.Position
	Moves    []game.Move
	Result   *Result // nil until the game is over
}

// Result is how a game ended.
type Result struct{ Winner, Reason string }

// follow applies a message, and reports an event that is out of order or illegal.
func (s *State) follow(m Message) error {
	if m.Type == "snapshot" {
		*s = State{}
		return m.Decode(s)
	}
	if m.V == 0 {
		return nil
	}
	if m.V != s.V+1 {
		return fmt.Errorf("version %d was followed by %s", s.V, m)
	}
	s.V = m.V
	if s.Game == 0 { // joined by "since", with no state to build on
		return nil
	}
	var event struct {
		Result
		Move        game.Move
		Position    game.Position
		Plies, Game int
	}
	if !slices.Contains([]string{"moved", "takenBack", "ended", "newGame"}, m.Type) {
		return nil
	}
	err := m.Decode(&event)
	if err != nil {
		return err
	}
	switch m.Type {
	case "moved":
		s.Moves = append(s.Moves, event.Move)
		s.Position, _, err = s.Rules.Play(s.Position, event.Move)
	case "takenBack":
		s.Moves, s.Position = slices.Clone(s.Moves[:len(s.Moves)-event.Plies]), event.Position
	case "ended":
		s.Result = &event.Result
	case "newGame":
		s.Game, s.Position, s.Moves, s.Result = event.Game, event.Position, nil, nil
	}
	return err
}
