package views

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"time"

	"siam/game"
	"siam/views/text"
)

// Home is what the home page shows.
type Home struct {
	Form   NewGame
	Levels int
	// Refusal says why the form that was sent made no room.
	Refusal string
	// Mine is the newest of the guest's own games, and More says that there are others.
	Mine   []GameCard
	More   bool
	Listed []GameCard
	// Party says that this server was started for a party, which a guest who typed its address is looking for.
	Party bool
}

// Opponent is whom a new room is for.
type Opponent string

// The buttons of the home page's form.
const (
	Friend     Opponent = "friend"
	Computer   Opponent = "computer"
	SameDevice Opponent = "device"
)

// NewGame is the home page's form. The zero value is its defaults.
type NewGame struct {
	Opponent Opponent
	// Side is "r", "random", or anything else for the elephants.
	Side             string
	Name             string
	Rules            game.Rules
	Clock, Odds      ClockChoice
	Level            int
	Friendly, Listed bool
	Fairness         Fairness
	// Position is where the game starts, or nil for the usual start.
	Position *game.Position
}

// ReadNewGame reads the home page's form. With an error it still returns all
// that it could read, for showing the form again.
func ReadNewGame(form url.Values) (NewGame, error) {
	g := NewGame{
		Opponent: Opponent(form.Get("opponent")), Side: form.Get("side"), Name: form.Get("name"),
		Friendly: form.Has("friendly"), Listed: form.Has("listed"), Level: 1, Fairness: ReadFairness(form),
	}
	if form.Has("level") {
		g.Level, _ = strconv.Atoi(form.Get("level")) // The server refuses a level of 0 as it does any other that is wrong.
	}
	var positionErr, rulesErr, clockErr, oddsErr error
	if text := form.Get("position"); text != "" {
		var position game.Position
		if position, positionErr = game.ParsePosition(text); positionErr == nil {
			g.Position = &position
		}
	}
	g.Rules, rulesErr = ReadRules(form)
	g.Clock, clockErr = ReadClock(form)
	g.Odds, oddsErr = ReadOdds(form)
	return g, errors.Join(positionErr, rulesErr, clockErr, oddsErr)
}

// GameCard is a game in a list.
type GameCard struct {
	ID string
	// Earlier is the number of a game that its room has gone on from, or 0.
	Earlier int
	// Changed is when the turn began or the game ended. Only a slow game has a Deadline.
	Changed, Deadline time.Time
	Paused            bool

	Board Board
	Seats [2]Seat
	Clock ClockChoice
	// You is the viewer's side, "er" for both, or "" for neither.
	You string
	// Winner is the side that won a game that is Over, or "" if none did.
	Winner                    string
	Over, CalledOff, Imported bool
	// Repeated says that it was drawn by repetition.
	Repeated bool
	// ByHost says that a party's host gave its result.
	ByHost bool
}

// link leads to the room or, for an earlier game, to its replay.
func (c GameCard) link(p Page) string {
	if c.Earlier > 0 {
		return p.URL("r", c.ID, "games", strconv.Itoa(c.Earlier))
	}
	return p.URL("r", c.ID)
}

func (c GameCard) hasFreeSeat() bool { return slices.Contains(c.Seats[:], Seat{}) }

// label is a player's name. A record may lack one, and has no seat to offer.
func (c GameCard) label(lang text.Lang, side game.Side) string {
	if c.Imported && c.Seats[side].Name == "" {
		return lang.T("room.side", "side", side)
	}
	return c.Seats[side].label(lang)
}

// state is the choice that the catalogue's "card.state" makes.
func (c GameCard) state() string {
	switch {
	case c.Imported:
		return "imported"
	case c.ByHost && c.Winner == "":
		return "byHost"
	case c.CalledOff:
		return "calledOff"
	case c.Repeated:
		return "repetition"
	case c.Over && c.Winner == "":
		return "drawn"
	case c.Over && len(c.You) != 1:
		return c.Winner + "Won"
	case c.Over && c.Winner == c.You:
		return "won"
	case c.Over:
		return "lost"
	case c.hasFreeSeat() && c.You == "":
		return "free"
	case c.hasFreeSeat():
		return "waiting"
	case c.You == "":
		return "live"
	case len(c.You) > 1 || c.You == c.Board.Position.Turn().String():
		return "yours"
	}
	return "theirs"
}

// Showpiece is a game at the moment before a push, to show what Siam looks like.
func Showpiece() Board {
	position, _ := game.ParsePosition("..s../.Eo.w/N.oo./.n.Nw/E.... e - 14") // A constant, which a test reads.
	return Board{Position: position}
}
