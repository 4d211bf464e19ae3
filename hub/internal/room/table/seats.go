package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// botName is what programs are told. Pages name the computer by its level, in
// their own language.
const botName = "Computer"

// Sit takes a free seat.
type Sit struct {
	Side game.Side
	Name string
}

func (a Sit) decide(t *Table, call Call) ([]Change, error) {
	switch {
	case call.Guest == "":
		return nil, errNoToken
	case t.Holds(call.Guest, a.Side):
		return nil, nil
	case t.Seats[a.Side] != nil || t.Setup.Imported:
		return nil, errSeatTaken
	case t.Seated(call.Guest) && !t.Setup.OneDevice:
		return nil, errAlreadySeated
	}
	return t.seat(a.Side, Player{Guest: call.Guest, Name: t.distinct(a.Name, call.Guest)}, call), nil
}

var (
	errSeatTaken     = refusal.SeatTaken.New("seatTaken")
	errAlreadySeated = refusal.AlreadySeated.New("alreadySeated")
)

// SeatBot gives a player the computer as their opponent.
type SeatBot struct {
	Side  game.Side
	Level int
}

// Bot is the computer at a level, ready to be seated.
func Bot(level int) *Player { return &Player{Name: botName, Bot: level} }

func (a SeatBot) decide(t *Table, call Call) ([]Change, error) {
	if _, err := t.player(call); err != nil {
		return nil, err
	}
	if t.Seats[a.Side] != nil {
		return nil, errSeatTaken
	}
	return t.seat(a.Side, *Bot(a.Level), call), nil
}

func (t *Table) seat(side game.Side, player Player, call Call) []Change {
	seated := Seated{side, player}
	switch {
	case t.Seats[side.Other()] == nil:
		return []Change{seated}
	case t.Game.Result == nil:
		// The book comes first, so that no client sees a full table at a position that it cannot move in.
		return append(t.Game.playBook(), seated)
	}
	next, _ := t.nextGame(NewGame{}, call) // the same rules can always have the last game's start
	return append([]Change{seated}, next...)
}

// Seated records that a seat was taken.
type Seated struct {
	Side game.Side `json:"side"`
	Player
}

func (c Seated) apply(t *Table, at time.Time) {
	t.setSeat(c.Side, &c.Player)
	t.unqueue(c.Guest)
	t.lose(c.Guest, "")
	if t.Game.Result == nil {
		t.Game.Began, t.Game.turnStart, t.Game.warned = at, at, false
	}
}

// setSeat leaves a finished game with the players who played it.
func (t *Table) setSeat(side game.Side, player *Player) {
	t.Seats[side] = player
	if t.Game.Result != nil {
		return
	}
	t.Game.Players[side] = Player{}
	if player != nil {
		t.Game.Players[side] = *player
	}
}

// Stand gives up one's seat.
type Stand struct{}

func (Stand) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil {
		return nil, err
	}
	if err := t.seatsCanChange(); err != nil {
		return nil, err
	}
	return t.free(side, call), nil
}

func (t *Table) seatsCanChange() error {
	switch {
	case t.Setup.Party != "" || t.Setup.Imported:
		return ErrFixedRoom
	case t.underWay():
		return refusal.NotAllowed.New("midGame")
	}
	return nil
}

// ErrFixedRoom refuses what a party's room or an imported game does not allow.
var ErrFixedRoom = refusal.NotAllowed.New("fixedRoom")

// Stood records that a seat is free again, which ends the series and any teaching.
type Stood struct {
	Side game.Side `json:"side"`
}

func (c Stood) apply(t *Table, _ time.Time) {
	t.seatFreed(t.Seats[c.Side].Guest)
	t.setSeat(c.Side, nil)
	t.Score, t.Offer, t.declined, t.carry[c.Side] = [2]float64{}, nil, nil, nil
	t.Game.Paused, t.Learner = false, nil
	t.unhush()
}

// Rename changes the name on the caller's seat. Side chooses between the two
// seats of a guest who has both.
type Rename struct {
	Name string
	Side *game.Side
}

func (a Rename) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err == nil && a.Side != nil {
		if side = *a.Side; !t.Holds(call.Guest, side) {
			err = errSeatTaken
		}
	}
	name := t.distinct(a.Name, call.Guest)
	if err != nil || t.Seats[side].Name == name {
		return nil, err
	}
	return []Change{Renamed{side, name}}, nil
}

// Renamed records a seat's new name.
type Renamed struct {
	Side game.Side `json:"side"`
	Name string    `json:"name"`
}

func (c Renamed) apply(t *Table, _ time.Time) {
	player := *t.Seats[c.Side]
	player.Name = c.Name
	t.setSeat(c.Side, &player)
}

// Viewer returns what a guest is to the room. Aids and advice are a courtesy
// between players: anyone can open a second browser.
func (t *Table) Viewer(who guest.ID) wire.Viewer {
	viewer := wire.Viewer{Maker: who != "" && who == t.Setup.Maker, Seating: t.seating(who)}
	againstBot := false
	for _, side := range Sides {
		if t.Holds(who, side) {
			viewer.You += side.String()
			againstBot = t.Seats[side.Other()] != nil && t.Seats[side.Other()].Bot > 0
		}
	}
	over := t.Game.Result != nil
	viewer.Aids = viewer.You == "" || t.Setup.Friendly || over || t.Learner != nil && t.Holds(who, *t.Learner)
	viewer.Advice = over || !t.Setup.NoAdvice && (viewer.Aids || againstBot)
	return viewer
}
