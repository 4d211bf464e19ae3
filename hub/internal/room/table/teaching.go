package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// learns reports whether a side has the help of a teaching game.
func (t *Table) learns(side game.Side) bool { return t.Learner != nil && *t.Learner == side }

// teach returns what agreeing to an offer to Teach or to Learn would change.
func (t *Table) teach(offer Offer) ([]Change, error) {
	learner := offer.Side
	if offer.Kind == Teach {
		learner = learner.Other()
	}
	switch {
	case t.Setup.Party != "":
		return nil, ErrFixedRoom
	case t.Learner != nil:
		return nil, refusal.NotAllowed.Saying("seating.teachingAlready")
	case t.Seats[learner].Bot > 0, t.Holds(t.Seats[learner].Guest, learner.Other()):
		return nil, refusal.NotAllowed.Saying("seating.noLearner")
	}
	return []Change{Teaching{&learner}}, nil
}

// EndTeaching makes a teaching game an ordinary one. Either player may, alone.
type EndTeaching struct{}

func (EndTeaching) decide(t *Table, call Call) ([]Change, error) {
	if _, err := t.player(call); err != nil || t.Learner == nil {
		return nil, err
	}
	return []Change{Teaching{}}, nil
}

// Teaching records who gets aids, advice and free takebacks, or that nobody does.
// It holds between the same two players, so it follows the learner through a rematch.
type Teaching struct {
	Learner *game.Side `json:"learner,omitempty"`
}

func (c Teaching) apply(t *Table, _ time.Time) {
	if t.Learner = c.Learner; c.Learner != nil {
		t.Offer = nil
	}
}
