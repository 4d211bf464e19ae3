package table

import (
	"reflect"
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// What a player can offer.
const (
	Draw     = "draw"
	Takeback = "takeback"
	Pause    = "pause"
	Resume   = "resume"
	Rematch  = "rematch"
	Teach    = "teach" // a teaching game that helps the opponent
	Learn    = "learn" // one that helps the player who offers
)

// Offer is what one player proposes to the other.
type Offer struct {
	Kind  string    `json:"kind"`
	Side  game.Side `json:"side"`
	Terms *Terms    `json:"terms,omitempty"` // of a rematch, if they are not the last game's
}

// mirrored is the same proposal as the opponent would make it.
func (o Offer) mirrored() Offer {
	o.Side = o.Side.Other()
	switch o.Kind {
	case Teach:
		o.Kind = Learn
	case Learn:
		o.Kind = Teach
	}
	return o
}

// lapsesWhenMoves: a move answers the opponent's offer with a no, and any move
// changes what a takeback would take back.
func (o Offer) lapsesWhenMoves(mover game.Side) bool { return o.Side != mover || o.Kind == Takeback }

// Propose makes an offer, in place of any that stands. It takes effect at once
// if the opponent has offered the same, is the computer, or shares the device.
// So does the takeback of the learner in a teaching game.
type Propose struct{ Kind string }

func (a Propose) decide(t *Table, call Call) ([]Change, error) {
	return t.propose(Offer{Kind: a.Kind}, call)
}

// propose makes an offer from the caller's side.
func (t *Table) propose(offer Offer, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil {
		return nil, err
	}
	sameDevice := t.Holds(call.Guest, side.Other())
	if sameDevice {
		side = t.turn().Other() // so that a takeback is of the last move
	}
	offer.Side = side
	if t.stands(offer.mirrored()) && (offer.Kind != Takeback || !t.learns(side)) {
		return t.effect(offer.mirrored(), call)
	}
	effect, err := t.effect(offer, call)
	switch {
	case err != nil:
		return nil, err
	case sameDevice, offer.Kind == Takeback && t.learns(side):
		return effect, nil
	case offer.Kind == Resume && t.Slow():
		return effect, nil // with no claim to fall back on, a pause must not depend on the other's return
	case t.Seats[side.Other()].Bot > 0:
		if offer.Kind == Draw || t.Setup.Party != "" {
			return nil, refusal.NotAllowed.New("botPlaysOn")
		}
		return effect, nil
	case t.stands(offer):
		return nil, nil
	case slices.Contains(t.declined, offer):
		return nil, refusal.NotAllowed.New("askedAlready")
	}
	return []Change{Offered{offer}}, nil
}

func (t *Table) stands(offer Offer) bool { return t.Offer != nil && reflect.DeepEqual(*t.Offer, offer) }

// effect returns what agreeing to an offer would change.
func (t *Table) effect(offer Offer, call Call) ([]Change, error) {
	if t.Setup.Party != "" && (offer.Kind == Rematch || offer.Kind == Pause) {
		return nil, ErrFixedRoom
	}
	if offer.Kind == Rematch {
		if t.facesSelf(call) {
			return nil, errFacesSelf
		}
		return t.rematch(offer.Terms, call)
	}
	if _, err := t.playerInGame(call); err != nil {
		return nil, err
	}
	switch paused := t.Game.Paused; {
	case offer.Kind == Draw:
		return t.end(nil, ByAgreement, call.Now), nil
	case offer.Kind == Takeback:
		return t.takeBack(offer.Side)
	case offer.Kind == Pause && !paused && t.Slow():
		return []Change{Paused{t.Game.leftAfter(0)}}, nil
	case offer.Kind == Teach, offer.Kind == Learn:
		return t.teach(offer)
	case offer.Kind == Pause && !paused:
		return []Change{Paused{t.leftAt(call.Now)}}, nil
	case offer.Kind == Resume && paused:
		return []Change{Resumed{}}, nil
	case paused:
		return nil, refusal.NotAllowed.New("paused")
	}
	return nil, refusal.NotAllowed.New("notPaused")
}

// takeBack goes back to before a side's last move.
func (t *Table) takeBack(side game.Side) ([]Change, error) {
	plies := 1
	if t.turn() == side {
		plies = 2
	}
	if plies > t.Game.Played() {
		return nil, refusal.NotAllowed.New("nothingToTakeBack")
	}
	return []Change{TakenBack{plies}}, nil
}

// Accept agrees to the opponent's standing offer, unless that has terms: those take AcceptTerms.
type Accept struct{ Kind string }

func (a Accept) decide(t *Table, call Call) ([]Change, error) {
	return t.accept(Offer{Kind: a.Kind}, call)
}

// accept agrees to an offer, if it is the one that the opponent has made.
func (t *Table) accept(offer Offer, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil {
		return nil, err
	}
	offer.Side = side.Other()
	switch {
	case t.stands(offer):
		return t.effect(offer, call)
	case t.Offer != nil && t.Offer.Kind == offer.Kind && t.Offer.Side == offer.Side:
		return nil, refusal.Stale.Saying("seating.otherTerms")
	}
	return nil, refusal.Stale.New("noOffer")
}

// Decline turns the opponent's offer down, or takes back one's own.
type Decline struct{ Kind string }

func (a Decline) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil || t.Offer == nil || t.Offer.Kind != a.Kind {
		return nil, err
	}
	return []Change{Declined{*t.Offer, &side}}, nil
}

// Offered records an offer.
type Offered struct{ Offer }

func (c Offered) apply(t *Table, _ time.Time) { t.Offer = &c.Offer }

// Declined records that an offer is off. With no By, a move made it lapse.
type Declined struct {
	Offer
	By *game.Side `json:"by,omitempty"`
}

func (c Declined) apply(t *Table, _ time.Time) {
	t.Offer = nil
	// No move is coming that would let a rematch or a resumption be asked again.
	if c.By != nil && *c.By != c.Side && c.Kind != Rematch && c.Kind != Resume {
		t.declined = append(t.declined, c.Offer)
	}
}

// TakenBack records that the last moves were undone, and their time given back.
type TakenBack struct {
	Plies int `json:"plies"`
}

func (c TakenBack) apply(t *Table, at time.Time) {
	kept := len(t.Game.Steps) - c.Plies
	t.Game.Steps = slices.Clip(t.Game.Steps[:kept])
	t.Offer = nil
	t.startTurn(t.Game.leftAfter(kept), at)
}

// Paused records that play stopped, with the clocks as they stood.
type Paused struct {
	LeftMs [2]int64 `json:"leftMs,omitzero"`
}

func (c Paused) apply(t *Table, at time.Time) {
	t.Game.Paused, t.Game.left, t.Game.turnStart, t.Offer = true, c.LeftMs, at, nil
}

// Resumed records that play goes on.
type Resumed struct{}

func (Resumed) apply(t *Table, at time.Time) {
	t.Game.Paused, t.Game.turnStart, t.Game.warned, t.Offer = false, at, false, nil
	t.Game.playSince = at
}
