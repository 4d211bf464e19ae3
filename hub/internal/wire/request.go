package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"siam/game"
	"siam/hub/internal/refusal"
)

// BotLevels is the number of levels at which the computer plays.
const BotLevels = 5

// Reactions are the quick reactions that a chat offers.
var Reactions = []string{"hello", "nice", "wow", "oops", "think", "gg"}

var offerKinds = []string{"draw", "takeback", "pause", "resume", "rematch"}

// Request is a client's message, checked for form. Each type uses these fields:
//
//	sit      side, name
//	move     ply, move, and perhaps after
//	resign
//	rename   name, and perhaps side: a player's seat, or a spectator's connection
//	stand    give up one's seat, before the first move or between games
//	unseat   side: free the seat of an absent player or of the computer, likewise
//	bot      side, level: a player gives the other seat to the computer
//	offer    kind; it accepts the opponent's standing offer of the same kind
//	accept   kind
//	decline  kind: turn an offer down, or take back one's own
//	claim    win a game whose opponent has left
//	chat     text
//	react    reaction
//	carry    ask for a code that moves one's seat to another device
//	list     listed
//	ping
type Request struct {
	Type     string
	Side     game.Side
	Seat     *game.Side // the side of a rename, if it names one
	Name     string
	Ply      int
	Move     game.Move
	After    *int
	Level    int
	Kind     string
	Text     string
	Reaction string
	Listed   bool
}

// rawRequest tells a missing field from an empty one.
type rawRequest struct {
	Type     string  `json:"type"`
	Side     string  `json:"side"`
	Name     string  `json:"name"`
	Ply      *int    `json:"ply"`
	Move     *string `json:"move"`
	After    *int    `json:"after"`
	Level    int     `json:"level"`
	Kind     string  `json:"kind"`
	Text     string  `json:"text"`
	Reaction string  `json:"reaction"`
	Listed   *bool   `json:"listed"`
}

// ReadRequest reads one client message. Its error is a bad_message refusal,
// and the Request then holds the type alone, if that is a known one.
func ReadRequest(data []byte) (Request, error) {
	var raw rawRequest
	if err := Decode(data, &raw); err != nil {
		return Request{}, err
	}
	r := Request{Type: raw.Type}
	var err error
	switch raw.Type {
	case "resign", "stand", "claim", "carry", "ping":
	case "sit":
		if r.Side, err = readSide(raw.Side); err == nil {
			r.Name, err = CleanName(raw.Name)
		}
	case "move":
		err = r.readMove(raw)
	case "rename":
		if r.Name, err = CleanName(raw.Name); err == nil && raw.Side != "" {
			r.Seat = new(game.Side)
			*r.Seat, err = readSide(raw.Side)
		}
	case "unseat":
		r.Side, err = readSide(raw.Side)
	case "bot":
		if r.Side, err = readSide(raw.Side); err == nil {
			r.Level, err = raw.Level, CheckLevel(raw.Level)
		}
	case "offer", "accept", "decline":
		r.Kind, err = oneOf("kind", raw.Kind, offerKinds)
	case "chat":
		r.Text, err = CleanChat(raw.Text)
	case "react":
		r.Reaction, err = oneOf("reaction", raw.Reaction, Reactions)
	case "list":
		if raw.Listed == nil {
			err = missing("listed")
		} else {
			r.Listed = *raw.Listed
		}
	case "":
		return Request{}, missing("type")
	default:
		return Request{}, refusal.BadMessage.New("unknownType", "type", excerpt(raw.Type))
	}
	if err != nil {
		return Request{Type: raw.Type}, err
	}
	return r, nil
}

func (r *Request) readMove(raw rawRequest) error {
	switch {
	case raw.Ply == nil:
		return missing("ply")
	case raw.Move == nil:
		return missing("move")
	case *raw.Ply < 0:
		return malformed("ply")
	case raw.After != nil && *raw.After < 0:
		return malformed("after")
	}
	move, err := game.ParseMove(*raw.Move)
	if err != nil {
		return refusal.BadMessage.Because(err)
	}
	r.Ply, r.Move, r.After = *raw.Ply, move, raw.After
	return nil
}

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
		return malformed(wrong.Field)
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

func readSide(text string) (game.Side, error) {
	if _, err := oneOf("side", text, []string{"e", "r"}); err != nil {
		return 0, err
	}
	return game.ParseSide(text)
}

func oneOf(field, value string, allowed []string) (string, error) {
	if !slices.Contains(allowed, value) {
		return "", refusal.BadMessage.New("oneOf", "field", field, "values", joinQuoted(allowed))
	}
	return value, nil
}

func missing(field string) error   { return refusal.BadMessage.New("missing", "field", field) }
func malformed(field string) error { return refusal.BadMessage.New("malformed", "field", field) }
