package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// How long an absent player keeps their seat, or their game.
const (
	unseatWait       = time.Minute
	timedClaimWait   = time.Minute
	untimedClaimWait = 5 * time.Minute

	// A game that is paused, or untimed with a turn longer than a sitting, is
	// played over days. Leaving is then no sign of giving up.
	sitting       = time.Hour
	slowClaimWait = 3 * 24 * time.Hour
)

// Patience returns how much longer an absent side's player is waited for,
// before their game can be claimed or their seat freed.
func (t *Table) Patience(side game.Side, call Call) time.Duration {
	g, away := &t.Game, call.since(call.Left[side])
	thinking := call.since(g.turnStart)
	var wait time.Duration
	switch {
	case t.Slow():
		wait = t.slowPatience(call)
	case !t.underWay():
		wait = unseatWait - away
	case g.Control != nil && !g.Paused:
		wait = timedClaimWait - away
	case !g.Paused && !g.slow && thinking <= sitting:
		wait = untimedClaimWait - away
	case !g.Paused && side != t.turn():
		wait = slowClaimWait // it counts from the move that they are waiting for
	default:
		wait = max(slowClaimWait-thinking, untimedClaimWait-away)
	}
	return max(wait, call.Grace[side])
}

func (t *Table) givenUpOn(side game.Side, call Call) error {
	if t.Slow() && t.Patience(side, call) > 0 {
		return errSlowGame
	}
	if call.Left[side].IsZero() {
		return refusal.NotAllowed.New("stillHere")
	}
	if t.Patience(side, call) > 0 {
		return refusal.NotAllowed.New("tooSoon")
	}
	return nil
}

// Claim wins a game whose opponent has left.
type Claim struct{}

func (Claim) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.playerInGame(call)
	if err != nil {
		return nil, err
	}
	if !t.underWay() {
		return nil, errNoMoveYet
	}
	if err := t.givenUpOn(side.Other(), call); err != nil {
		return nil, err
	}
	return t.end(&side, ByAbandonment, call.Now), nil
}

var errNoMoveYet = refusal.NotAllowed.New("noMoveYet")

// Unseat frees the seat of a player who has left. The computer's seat is freed
// at once, by its opponent or by anyone if it has none.
type Unseat struct{ Side game.Side }

func (a Unseat) decide(t *Table, call Call) ([]Change, error) {
	if call.Guest == "" {
		return nil, errNoToken
	}
	if t.Seats[a.Side] == nil {
		return nil, nil
	}
	err := t.seatsCanChange()
	switch {
	case err != nil:
	case t.Seats[a.Side].Bot == 0:
		err = t.givenUpOn(a.Side, call)
	case t.full():
		_, err = t.player(call)
	}
	if err != nil {
		return nil, err
	}
	return t.free(a.Side, call), nil
}
