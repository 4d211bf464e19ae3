package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// CarryLife is how long a code that carries a seat holds.
const CarryLife = 10 * time.Minute

// IssueCarry lets whoever shows the code with this Digest take over the
// caller's seat. It replaces the seat's earlier code.
type IssueCarry struct{ Digest string }

func (a IssueCarry) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil {
		return nil, err
	}
	if t.Setup.Party != "" {
		return nil, refusal.NotAllowed.New("partyCarry")
	}
	if t.HolderFor(call.Guest) != call.Guest {
		return nil, refusal.NotAllowed.Saying("seat.errCarry")
	}
	return []Change{CarryIssued{side, a.Digest, call.Now.Add(CarryLife).UnixMilli()}}, nil
}

// CarryIssued records an IssueCarry.
type CarryIssued struct {
	Side    game.Side `json:"side"`
	Digest  string    `json:"digest"`
	UntilMs int64     `json:"untilMs"`
}

func (c CarryIssued) apply(t *Table, _ time.Time) { t.carry[c.Side] = &c }

// CarriedSide returns the seat that a code would carry, or false.
func (t *Table) CarriedSide(code string, now time.Time) (game.Side, bool) {
	for _, side := range Sides {
		if issued := t.carry[side]; issued != nil && issued.Digest == guest.Digest(code) {
			return side, now.UnixMilli() < issued.UntilMs
		}
	}
	return 0, false
}

// Carry moves a seat to the caller, and uses the code up.
type Carry struct{ Code string }

func (a Carry) decide(t *Table, call Call) ([]Change, error) {
	side, valid := t.CarriedSide(a.Code, call.Now)
	switch {
	case call.Guest == "":
		return nil, errNoToken
	case !valid:
		return nil, refusal.NotAllowed.New("carrySpent")
	case t.full() && call.is(t.Seats[side.Other()].Guest) && !call.is(t.Seats[side].Guest):
		return nil, errAlreadySeated
	}
	return Reseat{From: t.Seats[side].Guest, To: call.Guest}.decide(t, call)
}

// Reseat gives a guest's place in the room to another guest: the same person
// on another device.
type Reseat struct{ From, To guest.ID }

func (a Reseat) decide(t *Table, _ Call) ([]Change, error) {
	if a.From == a.To {
		return nil, nil
	}
	var changes []Change
	for _, side := range Sides {
		if t.Holds(a.From, side) {
			changes = append(changes, Carried{side, a.To})
		}
	}
	if changes != nil && t.Seated(a.To) {
		return nil, errAlreadySeated
	}
	return changes, nil
}

// Carried records that a seat went to another guest, with the games that its
// player has played in the room.
type Carried struct {
	Side  game.Side `json:"side"`
	Guest guest.ID  `json:"guest"`
}

func (c Carried) apply(t *Table, _ time.Time) {
	from := t.Seats[c.Side].Guest
	t.carry[c.Side], t.asked = nil, nil
	t.handOver(c.Side, from, c.Guest)
	t.lose(from, SeatCarried)
	t.unqueue(c.Guest)
}

func (t *Table) handOver(side game.Side, from, to guest.ID) {
	player := *t.Seats[side]
	player.Guest = to
	t.Seats[side] = &player
	if t.Setup.Maker == from {
		t.Setup.Maker = to
	}
	t.Game.handOver(from, to)
	t.Past = slices.Clone(t.Past)
	for i := range t.Past {
		t.Past[i].handOver(from, to)
	}
	// What a newcomer did can still be undone, by whoever has the seat then.
	t.changeNewcomers(func(n *Newcomer) {
		if n.Holder == from {
			n.Holder = to
		}
		if n.before != nil {
			if side, seated := n.before.sideOf(from); seated {
				n.before = n.before.Clone()
				n.before.handOver(side, from, to)
			}
		}
	})
}

func (g *Game) handOver(from, to guest.ID) {
	for _, side := range Sides {
		if g.Players[side].Guest == from {
			g.Players[side].Guest = to
		}
	}
}
