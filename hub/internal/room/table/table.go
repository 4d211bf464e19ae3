// Package table is a room's state as plain data: seats, games, clocks, offers
// and chat. It does no I/O, starts no goroutine and reads no clock.
//
// Decide turns an action into events and changes nothing. Apply follows events
// and decides nothing, so a stored game never depends on today's checks.
package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/guest"
)

// Table is a room's state. A copy of it is safe to read on another goroutine:
// Apply replaces or appends to what a Table points at, and never rewrites it.
type Table struct {
	ID    string
	V     int // the version of the latest event
	Setup Setup
	Seats [2]*Player // by side; nil for a free seat
	Score [2]float64 // between the two who now sit, by side
	Game  Game       // the current game
	Past  []Game     // the games before it
	Offer *Offer
	Chat  []Line // the latest keptLines

	Learner *game.Side   // in a teaching game, the side that is helped
	Queue   []Challenger // who waits to play the winner

	Newcomers []Newcomer // who shares another's seat
	Barred    []guest.ID // the spectators whom the maker has ejected

	resetAt   int       // the version of the last event that only a snapshot can convey
	viewersAt int       // the version at which someone's Seating last changed
	asked     *Newcomer // who waits for an answer to AskSeat
	losses    []loss
	closed    RoomClosed

	changedAt  int       // the version at which the position last changed
	unhushedAt int       // the version at which play last stopped
	touched    time.Time // when the latest event happened
	declined   []Offer   // what was turned down in this position
	muted      []guest.ID
	delisted   bool // by the operator
	carry      [2]*CarryIssued
}

// New returns the table of a room before its first event.
func New(id string) *Table { return &Table{ID: id} }

// Clone returns a copy.
func (t *Table) Clone() *Table { return new(*t) }

// Setup is what a room is opened with.
type Setup struct {
	Rules     game.Rules    `json:"rules"` // of the first game; each Game has its own
	Start     game.Position `json:"start"`
	Control   *[2]Control   `json:"control,omitempty"` // of the first game, by side; nil if untimed
	Maker     guest.ID      `json:"maker,omitempty"`
	Friendly  bool          `json:"friendly,omitempty"`
	Listed    bool          `json:"listed,omitempty"` // the maker may change it later
	OneDevice bool          `json:"oneDevice,omitempty"`

	// These too are of the first game. Book is its fair start, which Opening.Events fills in.
	FairStart  bool        `json:"fairStart,omitempty"`
	Repetition bool        `json:"repetition,omitempty"`
	Book       []game.Move `json:"book,omitempty"`

	// Party names the party that opened the room. Such a room holds one game,
	// which nobody can pause or stand up from.
	Party       string `json:"party,omitempty"`
	FirstMoveMs int64  `json:"firstMoveMs,omitempty"` // a side that takes longer over its first move loses
	NoAdvice    bool   `json:"noAdvice,omitempty"`    // no engine for anyone while the game runs

	// Imported marks a record that is kept to be read, with its Date, its other
	// tags, and its comments by the number of moves before them.
	Imported bool              `json:"imported,omitempty"`
	Date     string            `json:"date,omitempty"`
	Tags     map[string]string `json:"tags,omitempty"`
	Comments map[int]string    `json:"comments,omitempty"`
	// Variations are the record's, and Skipped is what its reader passed over, which only the Maker sees.
	Variations []game.Variation `json:"variations,omitempty"`
	Skipped    []*game.Fault    `json:"skipped,omitempty"`
}

// Player is a guest or the computer, in a seat.
type Player struct {
	Guest guest.ID `json:"guest,omitempty"`
	Name  string   `json:"name"`
	Bot   int      `json:"bot,omitempty"` // the computer's level
}

// Game is one game of a room.
type Game struct {
	Number  int
	Players [2]Player
	Rules   game.Rules
	Start   game.Position
	Steps   []Step
	Result  *Result // nil until it is over
	Began   time.Time
	Ended   time.Time
	Control *[2]Control
	Paused  bool
	Held    bool // the clock of the side to move waits for its party's network
	// Unscored says that the game was called off, and gave neither side a point.
	Unscored bool

	Book       []game.Move // the first moves, if it has a fair start; they are among Steps once both seats are taken
	Repetition bool        // a position's third occurrence draws

	left      [2]int64  // milliseconds on each clock when the turn began
	turnStart time.Time // when the turn began
	warned    bool      // the side to move has been told that its time is short
	playSince time.Time // when the first move was made, or the last pause ended

	sharers [2][]guest.ID // by side, the newcomers who shared the seat when it ended
}

// Step is a move, with the position and the clocks after it.
type Step struct {
	Move     game.Move     `json:"move"`
	Position game.Position `json:"position"`
	LeftMs   [2]int64      `json:"leftMs,omitzero"`
}

// Result is how a game ended. A draw has no winner, nor has a game that was called off.
type Result struct {
	Winner *game.Side `json:"winner,omitempty"`
	Reason string     `json:"reason"`
	ByHost bool       `json:"byHost,omitzero"` // a party's host gave the result of this abandoned game
}

// CalledOff reports whether the game was given up with no winner, which is no draw.
func (r *Result) CalledOff() bool { return r.Winner == nil && r.Reason == ByAbandonment }

// The reasons for which a game ends.
const (
	ByRock        = "rock"
	ByResignation = "resign"
	ByTime        = "time"
	ByAbandonment = "abandoned"
	ByAgreement   = "agreed"
	ByLength      = "length"
	ByRepetition  = "repetition"
	ByRecord      = "recorded" // an imported result that gives no cause
)

// Sides lists both sides, in the order of every array that is indexed by side.
var Sides = [2]game.Side{game.Elephants, game.Rhinos}

// Position is where the game stands.
func (g *Game) Position() game.Position {
	if len(g.Steps) == 0 {
		return g.Start
	}
	return g.Steps[len(g.Steps)-1].Position
}

// Moves lists the moves that lead from Start to Position.
func (g *Game) Moves() []game.Move {
	moves := make([]game.Move, len(g.Steps))
	for i, step := range g.Steps {
		moves[i] = step.Move
	}
	return moves
}

// Games lists the room's games, oldest first. Game n is at index n-1.
func (t *Table) Games() []Game { return append(t.Past[:len(t.Past):len(t.Past)], t.Game) }

// Playing reports whether a game is on, paused or not.
func (t *Table) Playing() bool {
	return t.full() && t.Game.Result == nil && !t.Setup.Imported
}

// Holds reports whether a guest has a side's seat, or shares it.
func (t *Table) Holds(who guest.ID, side game.Side) bool {
	return who != "" && t.Seats[side] != nil && t.Seats[side].Guest == t.HolderFor(who)
}

// Seated reports whether a guest has either seat.
func (t *Table) Seated(who guest.ID) bool {
	return t.Holds(who, game.Elephants) || t.Holds(who, game.Rhinos)
}

// BotToMove returns the level of the computer whose turn it is, or 0.
func (t *Table) BotToMove() int {
	if !t.Playing() || t.Game.Paused {
		return 0
	}
	return t.Seats[t.turn()].Bot
}

// ChangedAt is the version at which the position last changed.
func (t *Table) ChangedAt() int { return t.changedAt }

// ResetAt is the version of the last event that clients cannot follow without a
// snapshot, or 0: a rematch under other rules, or the undoing of a newcomer's play.
func (t *Table) ResetAt() int { return t.resetAt }

// SameViewers reports whether every guest is to this table what they were to another.
func (t *Table) SameViewers(other *Table) bool {
	return t.Seats == other.Seats && t.Game.Result == other.Game.Result && t.Learner == other.Learner && t.viewersAt == other.viewersAt
}

func (t *Table) full() bool { return t.Seats[game.Elephants] != nil && t.Seats[game.Rhinos] != nil }

func (t *Table) turn() game.Side { return t.Game.Position().Turn() }

// underWay reports whether a game has a player's move in it and no result. Seats are
// fixed for as long as it has.
func (t *Table) underWay() bool { return t.Playing() && t.Game.Played() > 0 }

// sideOf returns a guest's side: for two people on one device, the one to move.
func (t *Table) sideOf(who guest.ID) (game.Side, bool) {
	side := t.turn()
	if !t.Holds(who, side) {
		side = side.Other()
	}
	return side, t.Holds(who, side)
}
