package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/wire"
)

// Message returns the wire's account of the event that led from before to t.
func (t *Table) Message(before *Table, event Event) any {
	head := func(kind string) wire.Head { return wire.Head{Type: kind, V: t.V} }
	clock := t.Clock(event.At)
	switch c := event.Change.(type) {
	case Moved:
		return wire.Moved{V: t.V, Move: c.Move, From: before.Game.Position(), To: c.Position, Clock: clock}
	case Seated:
		return wire.Seated{Head: head("seated"), Side: c.Side, Name: c.Name, Bot: c.Bot, Clock: clock}
	case Stood:
		stood := wire.SeatChanged{Head: head("stood"), Side: c.Side}
		if t.Slow() {
			stood.Clock = clock // it may have been running for a first move
		}
		return stood
	case Carried:
		return wire.SeatChanged{Head: head("carried"), Side: c.Side}
	case Renamed:
		return wire.SeatChanged{Head: head("renamed"), Side: c.Side, Name: c.Name}
	case Ended:
		return wire.Ended{Head: head("ended"), Result: wire.Result(c.Result), Score: wire.BySide(t.Score), Clock: clock}
	case NewGame:
		return wire.NewGame{
			Head: head("newGame"), Game: t.Game.Number, Position: t.Game.Start, Swapped: c.Swapped,
			Seats: t.wireSeats(), Control: t.wireControl(), Clock: clock, Rules: t.Game.Rules, Learner: t.Learner,
			Book: len(t.Game.Book), Repetition: t.Game.Repetition,
		}
	case Teaching:
		return wire.Teaching{Head: head("teaching"), Learner: c.Learner}
	case Offered:
		return wire.Offered{Head: head("offered"), Offer: *wireOffer(&c.Offer)}
	case Declined:
		return wire.Offered{Head: head("declined"), Offer: *wireOffer(&c.Offer), By: c.By}
	case TakenBack:
		return wire.TakenBack{Head: head("takenBack"), Plies: c.Plies, Position: t.Game.Position(), Clock: clock}
	case Paused:
		return wire.ClockChanged{Head: head("paused"), Clock: clock}
	case Resumed:
		return wire.ClockChanged{Head: head("resumed"), Clock: clock}
	case ClockReset:
		return wire.ClockChanged{Head: head("clockReset"), Clock: clock}
	case Said:
		return wire.Said{Head: head("chat"), Line: t.wireLine(t.Chat[len(t.Chat)-1])}
	case Listed:
		return wire.Listed{Head: head("listed"), Listed: c.Listed}
	default:
		return wire.Hidden(t.V)
	}
}

// Snapshot returns the room as a guest may see it.
func (t *Table) Snapshot(who guest.ID, now time.Time) wire.Snapshot {
	snapshot := wire.Snapshot{
		Type: "snapshot", V: t.V, ID: t.ID, Game: t.Game.Number,
		Start: t.Game.Start, Position: t.Game.Position(), Rules: t.Game.Rules, Moves: t.Game.Moves(),
		Seats: t.wireSeats(), Result: (*wire.Result)(t.Game.Result),
		Control: t.wireControl(), Clock: t.Clock(now), Paused: t.Game.Paused, Offer: wireOffer(t.Offer), Learner: t.Learner,
		Games: []wire.PastGame{}, Chat: t.ChatFor(who),
		Friendly: t.Setup.Friendly, Listed: t.Setup.Listed, OneDevice: t.Setup.OneDevice,
		Imported: t.Setup.Imported, Party: t.Setup.Party, Viewer: t.Viewer(who),
		Book: len(t.Game.Book), Repetition: t.Game.Repetition,
	}
	snapshot.Me = who.Alias(t.ID)
	for _, g := range t.Games() {
		if g.Result != nil {
			snapshot.Games = append(snapshot.Games, wirePastGame(&g, who))
		}
	}
	return snapshot
}

// ChatFor returns the lines that a guest may read.
func (t *Table) ChatFor(who guest.ID) []wire.Line {
	lines := make([]wire.Line, 0, len(t.Chat))
	for _, line := range t.Chat {
		if !line.Hushed || !t.Hushes(line.V) || !t.Seated(who) {
			lines = append(lines, t.wireLine(line))
		}
	}
	return lines
}

// Clock returns the clocks as they stand, or nil in a room without any.
func (t *Table) Clock(now time.Time) *wire.Clock {
	if t.Game.Control == nil && t.Setup.FirstMoveMs == 0 {
		return nil
	}
	left := t.leftAt(now)
	clock := &wire.Clock{E: left[game.Elephants], R: left[game.Rhinos]}
	if clock.Held = t.Game.Held; clock.Held {
		return clock
	}
	if t.ticking() || t.awaitsFirstMove() {
		clock.StartsInMs = max(t.Game.turnStart.Sub(now).Milliseconds(), 0)
	}
	if t.ticking() {
		clock.Running = new(t.turn())
	}
	if t.awaitsFirstMove() {
		clock.FirstMoveMs = max(t.Setup.FirstMoveMs-now.Sub(t.Game.turnStart).Milliseconds(), 1)
	}
	return clock
}

func wirePastGame(g *Game, who guest.ID) wire.PastGame {
	e, r := g.Players[game.Elephants], g.Players[game.Rhinos]
	past := wire.PastGame{
		Game: g.Number, Players: wire.Sides[string]{E: e.Name, R: r.Name}, Bots: wire.Sides[int]{E: e.Bot, R: r.Bot}, Result: wire.Result(*g.Result),
	}
	for _, side := range Sides {
		if who != "" && g.Players[side].Guest == who || slices.Contains(g.sharers[side], who) {
			past.You += side.String()
		}
	}
	return past
}

func wireOffer(offer *Offer) *wire.Offer {
	if offer == nil {
		return nil
	}
	told := &wire.Offer{Kind: offer.Kind, Side: offer.Side}
	if offer.Terms != nil {
		told.Proposed = new(offer.Terms.Wire())
	}
	return told
}

func (t *Table) wireSeats() wire.Sides[*wire.Seat] {
	var seats [2]*wire.Seat
	for side, player := range t.Seats {
		if player != nil {
			seats[side] = &wire.Seat{Name: player.Name, Bot: player.Bot, Score: t.Score[side]}
		}
	}
	return wire.BySide(seats)
}

func (t *Table) wireControl() *wire.Sides[wire.Control] {
	control := t.Game.Control
	if control == nil {
		return nil
	}
	return &wire.Sides[wire.Control]{E: wire.Control(control[game.Elephants]), R: wire.Control(control[game.Rhinos])}
}

func (t *Table) wireLine(line Line) wire.Line {
	return wire.Line{
		ID: line.V, From: line.Guest.Alias(t.ID), Name: line.Name, Side: line.Side,
		Text: line.Text, Reaction: line.Reaction, Hushed: line.Hushed,
	}
}
