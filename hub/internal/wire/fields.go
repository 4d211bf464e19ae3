package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"siam/game"
	"siam/hub/internal/refusal"
)

// BotLevels is the number of levels at which the computer plays.
const BotLevels = 5

// Reactions are the quick reactions that a chat offers.
var Reactions = []string{"hello", "nice", "wow", "oops", "think", "gg"}

// CheckLevel refuses a level at which the computer does not play.
func CheckLevel(level int) error {
	if level < 1 || level > BotLevels {
		return refusal.BadMessage.New("range", "field", "level", "min", 1, "max", BotLevels)
	}
	return nil
}

// Decode reads one JSON value into v. Its error is a bad_message refusal that
// names the field at fault.
func Decode(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*game.Fault](err); ok {
		return refusal.BadMessage.Because(err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		// The decoder names an embedded struct, which the client knows nothing of.
		return Malformed(strings.TrimPrefix(wrong.Field, "Ticket."))
	}
	return refusal.BadMessage.New("notJSON")
}

// DecodeOptional is Decode for a body that may be blank, which leaves v as it is.
func DecodeOptional(data []byte, v any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	return Decode(data, v)
}

// ReadSide reads the field "side".
func ReadSide(text string) (game.Side, error) {
	if err := OneOf("side", text, []string{"e", "r"}); err != nil {
		return 0, err
	}
	return game.ParseSide(text)
}

// OneOf refuses a field whose value is not among those allowed.
func OneOf(field, value string, allowed []string) error {
	if !slices.Contains(allowed, value) {
		return refusal.BadMessage.New("oneOf", "field", field, "values", joinQuoted(allowed))
	}
	return nil
}

// UnknownType refuses a message whose type is absent, or is none that the server knows.
func UnknownType(name string) error {
	if name == "" {
		return Missing("type")
	}
	return refusal.BadMessage.New("unknownType", "type", excerpt(name))
}

// Missing refuses a message that lacks a field.
func Missing(field string) error { return refusal.BadMessage.New("missing", "field", field) }

// Malformed refuses a field whose value is of the wrong kind.
func Malformed(field string) error { return refusal.BadMessage.New("malformed", "field", field) }
