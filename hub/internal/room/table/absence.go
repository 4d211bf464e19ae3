package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// How long an absent player keeps their seat, or their game.
const (
	unseatWait     = time.Minute
	timedClaimWait = time.Minute
	// partyClaimWait is for a party's game with no clock, whose other player is in the same hall.
	partyClaimWait = 5 * time.Minute
	// slowClaimWait is for any other game with no clock, and for a paused one. It
	// counts from the start of the turn, which is stored, and not from the leaving.
	slowClaimWait = 3 * 24 * time.Hour

	// SeatKept is how long after a game a player on another page still counts as here.
	SeatKept = 10 * time.Minute
)

// WaitsDays reports whether the game can be claimed only after days, since leaving it is no sign of giving up.
func (t *Table) WaitsDays() bool {
	return t.Playing() && !t.Slow() && (t.Game.Paused || t.Game.Control == nil && t.Setup.Party == "")
}

// SeatsKeptUntil returns when only the room's own page keeps a seat, or zero if the game is not over.
func (t *Table) SeatsKeptUntil() time.Time {
	if t.Game.Result == nil {
		return time.Time{}
	}
	return t.Game.Ended.Add(SeatKept)
}

// LeftBeforeLoading returns when the players count as having left a room that has
// just been loaded. It had stood empty for a minute, and a wait of days goes on from there.
func (t *Table) LeftBeforeLoading(now time.Time) time.Time {
	if t.WaitsDays() && t.underWay() {
		return now.Add(-timedClaimWait)
	}
	return now
}

// Patience returns how much longer an absent side's player is waited for,
// before their game can be claimed or their seat freed. Time away before there
// was a game to miss does not count.
func (t *Table) Patience(side game.Side, call Call) time.Duration {
	g, away := &t.Game, call.since(call.Left[side])
	switch {
	case t.underWay():
		away = min(away, call.since(g.playSince))
	case t.Playing():
		away = min(away, call.since(g.Began))
	}
	var wait time.Duration
	switch {
	case t.Slow():
		wait = t.slowPatience(call)
	case !t.underWay():
		wait = unseatWait - away
	case t.WaitsDays() && !g.Paused && side != t.turn():
		wait = slowClaimWait // it counts from the move that they are waiting for
	case t.WaitsDays():
		wait = max(slowClaimWait-call.since(g.turnStart), timedClaimWait-away)
	case g.Control == nil:
		wait = partyClaimWait - away
	default:
		wait = timedClaimWait - away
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

// Claim wins a game whose opponent has left. If they never moved it calls the
// game off, except at a party, which needs a result.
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
	if neverMoved := t.Game.Played() == 1 && t.turn() != side; neverMoved && t.Setup.Party == "" {
		return t.callOff(call.Now), nil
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
