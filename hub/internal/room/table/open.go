package table

import (
	"cmp"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/stream/event"
	"siam/hub/internal/wire"
)

// Opening is a new room: its setup, and whatever is in it from the first moment.
type Opening struct {
	Setup
	Seats [2]*Player
	Muted []guest.ID

	// Moves and Result fill an imported room. Result counts only if the moves
	// leave the game unfinished. In any other room, Moves is a given fair start.
	Moves  []game.Move
	Result *Result
	// Unscored says that the Result is that of a game which was called off.
	Unscored bool

	// With FairStart and no Moves, the start is drawn from the engine's book, or from Found.
	// Rooms with the same rules and the same Seed get the same one, unless Seed is 0.
	Seed  uint64
	Found [][]game.Move
}

// SetupOf returns the setup that a checked request asks for.
func SetupOf(room wire.NewRoom, maker guest.ID) Setup {
	setup := Setup{
		Rules: room.Rules, Start: room.Start(), Maker: maker,
		Friendly: room.Friendly, Listed: room.Listed, OneDevice: room.OneDevice,
		FairStart: room.FairStart, Repetition: room.Repetition,
	}
	if room.Clock != nil {
		setup.Control = &[2]Control{ControlOf(*room.Clock), ControlOf(*room.Clock)}
		if room.RhinoClock != nil {
			setup.Control[game.Rhinos] = ControlOf(*room.RhinoClock)
		}
	}
	return setup
}

// Events returns the first events of the room's journal.
func (o Opening) Events(now time.Time) ([]Event, error) {
	if err := o.Rules.CheckStart(o.Start); err != nil {
		return nil, refusal.BadMessage.Because(err)
	}
	if len(o.Moves) > MaxPlies {
		return nil, refusal.TooLarge.New("longGame", "max", MaxPlies)
	}
	if err := o.chooseBook(now); err != nil {
		return nil, err
	}
	changes := []Change{Opened{o.Setup}}
	for _, side := range Sides {
		if o.Seats[side] != nil {
			changes = append(changes, Seated{side, *o.Seats[side]})
		}
	}
	for _, who := range o.Muted {
		changes = append(changes, Muted{who, true})
	}
	g, result := Game{Rules: o.Rules, Start: o.Start, Control: o.Control}, (*Result)(nil)
	repeated := false
	for i, move := range o.Moves {
		if result != nil {
			return nil, refusal.NotPlaying.New("gameOver")
		}
		next, outcome, err := o.Rules.Play(g.Position(), move)
		if err != nil {
			return nil, refusal.IllegalMove.Because(err)
		}
		step := Step{move, next, g.leftAfter(0)}
		changes = append(changes, Moved{step})
		repeated = i == len(o.Moves)-1 && g.repeatsTwice(next)
		g.Steps, result = append(g.Steps, step), resultOf(outcome, i+1)
	}
	if result == nil {
		result = o.Result
	}
	if result != nil && result.Reason == ByRepetition && !repeated {
		result = &Result{Reason: ByRecord} // the moves do not bear it out
	}
	if result != nil {
		changes = append(changes, Ended{Result: *result, Unscored: o.Unscored && result == o.Result})
	}
	return event.Stamp(now, changes), nil
}

// chooseBook settles the fair start of a room that is to be played in, and leaves it in Moves if both seats are taken.
func (o *Opening) chooseBook(now time.Time) (err error) {
	if o.Imported || !o.FairStart && len(o.Moves) == 0 {
		return nil
	}
	if len(o.Moves) == 0 {
		o.Moves, err = drawBook(o.Rules, o.Start, o.Found, nil, cmp.Or(o.Seed, uint64(now.UnixNano())))
	} else if _, _, err = (game.Record{Rules: o.Rules, Start: o.Start, Moves: o.Moves}).Positions(); err != nil {
		err = refusal.IllegalMove.Because(err)
	}
	o.FairStart, o.Book = true, o.Moves
	if o.Seats[game.Elephants] == nil || o.Seats[game.Rhinos] == nil {
		o.Moves = nil
	}
	return err
}

// Opened is the first event of every room, at version 0.
type Opened struct{ Setup }

func (c Opened) apply(t *Table, at time.Time) {
	*t = Table{ID: t.ID, Setup: c.Setup}
	t.begin(1, c.terms(), c.Book, at)
}

// List puts the room on the home page, or takes it off. It is for the maker.
type List struct{ Listed bool }

func (a List) decide(t *Table, call Call) ([]Change, error) {
	switch {
	case call.Guest == "":
		return nil, errNoToken
	case !call.is(t.Setup.Maker) || t.Setup.Imported:
		return nil, refusal.NotAllowed.New("notMaker")
	case a.Listed == t.Setup.Listed:
		return nil, nil
	case t.delisted:
		return nil, errDelisted
	}
	return []Change{Listed(a)}, nil
}

// Listed records a List.
type Listed struct {
	Listed bool `json:"listed"`
}

func (c Listed) apply(t *Table, _ time.Time) { t.Setup.Listed = c.Listed }
