package room

import (
	"cmp"
	"encoding/json"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// requestType is all that the server knows of one type of request.
type requestType struct {
	// read checks the message's fields, and returns the action that they ask of
	// the table. It runs on the connection's goroutine.
	read reader
	pace Pace
	// positional marks a request that means something else once the position has changed.
	positional bool
	// run is for a request that needs more than the table's decision on its
	// action. It runs on the room's goroutine.
	run runner
}

type (
	reader func(fields) (table.Action, error)
	runner func(*room, *Listener, Request) error
)

// requestTypes has a row for each type of message that a client may send to a room.
var requestTypes = map[string]requestType{
	"ping":      {read: just(nil), run: (*room).runPing},
	"visible":   {read: just(nil), run: runVisible(true)},
	"invisible": {read: just(nil), run: runVisible(false)},
	"move":      {read: readMove, run: (*room).runMove},
	"sit":       {read: readSit, run: (*room).runSit},
	"stand":     {read: just(table.Stand{}), positional: true},
	"unseat":    {read: readUnseat, positional: true},
	"bot":       {read: readBot, positional: true},
	"resign":    {read: just(table.Resign{}), positional: true},
	"claim":     {read: just(table.Claim{}), positional: true},
	"offer":     {read: withTerms[table.ProposeTerms](readOffer[table.Propose]), positional: true},
	"accept":    {read: withTerms[table.AcceptTerms](readOffer[table.Accept]), positional: true},
	"decline":   {read: readOffer[table.Decline], positional: true},
	"rename":    {read: readRename, pace: ChatPace, run: (*room).runRename},
	"chat":      {read: readChat, pace: ChatPace, run: (*room).runSay},
	"react":     {read: readReaction, pace: ChatPace, run: (*room).runSay},
	"carry":     {read: just(nil), pace: ChatPace, run: (*room).runCarry},
	"list":      {read: readList, pace: ChatPace},

	"queue":       {read: readQueue, pace: ChatPace},
	"unqueue":     {read: just(table.LeaveQueue{})},
	"giveWay":     {read: readGiveWay, positional: true},
	"nextLevel":   {read: just(table.NextLevel{}), positional: true},
	"endTeaching": {read: just(table.EndTeaching{})},

	"askSeat":    {read: readAskSeat, pace: ChatPace},
	"answerSeat": {read: readAnswerSeat, pace: ChatPace},
	"throwOut":   {read: just(table.ThrowOut{})},
	"spectators": {read: just(nil), pace: ChatPace, run: (*room).runSpectators},
	"mute":       {read: readMute, pace: ChatPace, run: (*room).runModerate},
	"eject":      {read: readEject, pace: ChatPace, run: (*room).runModerate},
	"close":      {read: readClose, pace: ChatPace, run: (*room).runModerate},
}

// Pace is how often a type of request may come, within the limit on all of a
// connection's messages. Whoever holds the connection applies it.
type Pace int

const (
	// Unpaced has no limit of its own.
	Unpaced Pace = iota
	// ChatPace is for requests that put words before other people, or fill the
	// journal without playing.
	ChatPace
)

// fields are those of every type of request, so that a message is decoded once.
// A pointer tells a missing field from an empty one.
type fields struct {
	wire.Ticket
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
	Code     string  `json:"code"`
	Who      string  `json:"who"`
	On       *bool   `json:"on"` // true unless given

	Terms *json.RawMessage `json:"terms"`
}

// just reads a request that has no fields.
func just(action table.Action) reader {
	return func(fields) (table.Action, error) { return action, nil }
}

func readMove(f fields) (table.Action, error) {
	switch {
	case f.Ply == nil:
		return nil, wire.Missing("ply")
	case f.Move == nil:
		return nil, wire.Missing("move")
	case *f.Ply < 0:
		return nil, wire.Malformed("ply")
	case f.After != nil && *f.After < 0:
		return nil, wire.Malformed("after")
	}
	move, err := game.ParseMove(*f.Move)
	if err != nil {
		return nil, refusal.BadMessage.Because(err)
	}
	return table.Move{Ply: *f.Ply, Move: move, After: f.After}, nil
}

func readSit(f fields) (table.Action, error) {
	side, sideErr := wire.ReadSide(f.Side)
	name, nameErr := wire.CleanName(f.Name)
	return table.Sit{Side: side, Name: name}, cmp.Or(sideErr, nameErr)
}

func readUnseat(f fields) (table.Action, error) {
	side, err := wire.ReadSide(f.Side)
	return table.Unseat{Side: side}, err
}

func readBot(f fields) (table.Action, error) {
	side, err := wire.ReadSide(f.Side)
	return table.SeatBot{Side: side, Level: f.Level}, cmp.Or(err, wire.CheckLevel(f.Level))
}

var offerKinds = []string{table.Draw, table.Takeback, table.Pause, table.Resume, table.Rematch, table.Teach, table.Learn}

// readOffer reads any of the actions that name a kind of offer.
func readOffer[A interface {
	~struct{ Kind string }
	table.Action
}](f fields) (table.Action, error) {
	return A{Kind: f.Kind}, wire.OneOf("kind", f.Kind, offerKinds)
}

// withTerms reads a request about a rematch that names terms, and leaves any other to plain.
func withTerms[A interface {
	~struct{ Terms table.Terms }
	table.Action
}](plain reader) reader {
	return func(f fields) (table.Action, error) {
		if f.Terms == nil || f.Kind != table.Rematch {
			return plain(f)
		}
		terms, err := wire.ReadTerms(*f.Terms)
		return A{Terms: table.TermsOf(terms)}, err
	}
}

func readQueue(f fields) (table.Action, error) {
	name, err := wire.CleanName(f.Name)
	return table.JoinQueue{Name: name}, err
}

func readGiveWay(f fields) (table.Action, error) {
	side, err := wire.ReadSide(f.Side)
	return table.GiveWay{Side: side}, err
}

func readRename(f fields) (table.Action, error) {
	name, err := wire.CleanName(f.Name)
	if err != nil || f.Side == "" {
		return table.Rename{Name: name}, err
	}
	side, err := wire.ReadSide(f.Side)
	return table.Rename{Name: name, Side: &side}, err
}

func readChat(f fields) (table.Action, error) {
	line, err := wire.CleanChat(f.Text)
	return table.Say{Text: line}, err
}

func readReaction(f fields) (table.Action, error) {
	return table.Say{Reaction: f.Reaction}, wire.OneOf("reaction", f.Reaction, wire.Reactions)
}

func readList(f fields) (table.Action, error) {
	if f.Listed == nil {
		return nil, wire.Missing("listed")
	}
	return table.List{Listed: *f.Listed}, nil
}

func (f fields) on() bool { return f.On == nil || *f.On }

func readAskSeat(f fields) (table.Action, error) {
	side, err := wire.ReadSide(f.Side)
	return table.AskSeat{Side: side}, err
}

func readAnswerSeat(f fields) (table.Action, error) {
	return table.AnswerSeat{Code: f.Code, Yes: f.on()}, given("code", f.Code)
}

// readMute and readEject leave the spectator's alias in Guest, for runModerate to look up.
func readMute(f fields) (table.Action, error) {
	return table.MuteSpectator{Guest: guest.ID(f.Who), Muted: f.on()}, given("who", f.Who)
}

func readEject(f fields) (table.Action, error) {
	return table.Eject{Guest: guest.ID(f.Who), Barred: f.on()}, given("who", f.Who)
}

func readClose(f fields) (table.Action, error) { return table.Close{Closed: f.on()}, nil }

func given(field, value string) error {
	if value == "" {
		return wire.Missing(field)
	}
	return nil
}
