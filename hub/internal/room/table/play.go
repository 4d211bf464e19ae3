package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// MaxPlies is the length at which a game is drawn.
const MaxPlies = 1000

// Move plays from the position at Ply. After, if given, is the newest version
// that the player had seen, which tells that ply from the same one after a
// takeback or in the next game.
type Move struct {
	Ply   int
	Move  game.Move
	After *int
}

func (a Move) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.playerInGame(call)
	switch {
	case err != nil:
		return nil, err
	case t.Game.Paused:
		return nil, refusal.NotPlaying.New("paused")
	case a.Ply != t.Game.Position().Ply(), a.After != nil && t.ChangedSince(*a.After):
		return nil, errStale
	case side != t.turn():
		return nil, refusal.NotYourTurn.New("notYourTurn")
	}
	return t.play(a.Move, call)
}

// BotMove is the computer's move, chosen at version After.
type BotMove struct {
	Move  game.Move
	After int
}

func (a BotMove) decide(t *Table, call Call) ([]Change, error) {
	if t.BotToMove() == 0 || t.ChangedSince(a.After) {
		return nil, errStale
	}
	return t.play(a.Move, call)
}

var errStale = refusal.Stale.New("stale")

// ChangedSince reports whether the position has changed since version v. It
// counts a version that the room never had as out of date too.
func (t *Table) ChangedSince(v int) bool { return v < t.changedAt || v > t.V }

func (t *Table) play(move game.Move, call Call) ([]Change, error) {
	next, outcome, err := t.Game.Rules.Play(t.Game.Position(), move)
	if err != nil {
		return nil, refusal.IllegalMove.Because(err)
	}
	var changes []Change
	if t.Offer != nil && t.Offer.lapsesWhenMoves(t.turn()) {
		changes = append(changes, Declined{Offer: *t.Offer})
	}
	left := t.leftAfterMove(call)
	changes = append(changes, Moved{Step{move, next, left}})
	result := resultOf(outcome, len(t.Game.Steps)+1)
	if result == nil && t.Game.Repetition && t.Game.repeatsTwice(next) {
		result = &Result{Reason: ByRepetition}
	}
	if result != nil {
		changes = append(changes, Ended{Result: *result, LeftMs: left})
	}
	return changes, nil
}

// resultOf returns the result after a game's nth move, or nil if it goes on.
func resultOf(outcome game.Outcome, n int) *Result {
	switch {
	case outcome.Over:
		return &Result{Winner: &outcome.Winner, Reason: ByRock}
	case n >= MaxPlies:
		return &Result{Reason: ByLength}
	}
	return nil
}

// Moved records a move.
type Moved struct{ Step }

func (c Moved) apply(t *Table, at time.Time) {
	g := &t.Game
	if g.Played() == 0 {
		g.playSince = at
	}
	g.Steps = append(g.Steps, c.Step)
	t.startTurn(c.LeftMs, at)
}

// startTurn notes that the position has changed.
func (t *Table) startTurn(left [2]int64, at time.Time) {
	t.Game.left, t.Game.turnStart, t.Game.Held, t.Game.warned = left, at, false, false
	t.changedAt, t.declined = t.V, nil
}

// Resign gives the game up.
type Resign struct{}

func (Resign) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.playerInGame(call)
	if err != nil {
		return nil, err
	}
	return t.end(new(side.Other()), ByResignation, call.Now), nil
}

// Forfeit ends the game as abandoned, on a party's word. With no Winner, both
// have left, unless the result is the host's.
type Forfeit struct {
	Winner *game.Side
	ByHost bool
}

func (a Forfeit) decide(t *Table, call Call) ([]Change, error) {
	if !t.Playing() {
		return nil, nil
	}
	return []Change{Ended{Result: Result{a.Winner, ByAbandonment, a.ByHost}, LeftMs: t.leftAt(call.Now)}}, nil
}

func (t *Table) end(winner *game.Side, reason string, now time.Time) []Change {
	return []Change{Ended{Result: Result{Winner: winner, Reason: reason}, LeftMs: t.leftAt(now)}}
}

// callOff ends the game with no winner and no score.
func (t *Table) callOff(now time.Time) []Change {
	return []Change{Ended{Result: Result{Reason: ByAbandonment}, LeftMs: t.leftAt(now), Unscored: true}}
}

// Ended records a game's result, and where the clocks stopped.
type Ended struct {
	Result
	LeftMs [2]int64 `json:"leftMs,omitzero"`
	// Unscored gives neither side a point. Without it, a result with no winner gives each a half.
	Unscored bool `json:"unscored,omitzero"`
}

func (c Ended) apply(t *Table, at time.Time) {
	g := &t.Game
	g.Result, g.Ended, g.left, g.Paused, g.Held = &c.Result, at, c.LeftMs, false, false
	g.Unscored, g.sharers = c.Unscored, t.sharers()
	if c.Winner != nil {
		t.Score[*c.Winner]++
	} else if !c.Unscored {
		t.Score[game.Elephants] += 0.5
		t.Score[game.Rhinos] += 0.5
	}
	t.Offer = nil
	t.unhush()
}

// NewGame records the start of the room's next game. Where the players swap
// sides, the score, any time odds and any teaching go with them.
type NewGame struct {
	Swapped bool        `json:"swapped,omitempty"`
	Terms   *Terms      `json:"terms,omitempty"` // nil if they stay as they were
	Book    []game.Move `json:"book,omitempty"`  // its fair start
}

func (c NewGame) apply(t *Table, at time.Time) {
	terms := t.Game.terms()
	if c.Swapped {
		t.Seats, t.Score, t.carry = swapped(t.Seats), swapped(t.Score), swapped(t.carry)
		terms = t.RematchTerms()
		if t.Learner != nil {
			t.Learner = new(t.Learner.Other())
		}
	}
	if c.Terms != nil {
		terms = *c.Terms
	}
	if terms.Rules != t.Game.Rules {
		t.resetAt = t.V
	}
	t.Past = append(t.Past, t.Game)
	t.begin(t.Game.Number+1, terms, c.Book, at)
}

func (t *Table) begin(number int, terms Terms, book []game.Move, at time.Time) {
	t.Game = Game{Number: number, Rules: terms.Rules, Start: t.Setup.Start, Began: at, Control: terms.Control}
	t.Game.Book, t.Game.Repetition = book, terms.Repetition
	for _, side := range Sides {
		if t.Seats[side] != nil {
			t.Game.Players[side] = *t.Seats[side]
		}
	}
	t.Offer = nil
	t.startTurn(t.Game.leftAfter(0), at)
}

func swapped[T any](pair [2]T) [2]T { return [2]T{pair[1], pair[0]} }
