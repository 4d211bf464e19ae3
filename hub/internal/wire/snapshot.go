package wire

import "siam/game"

// Snapshot is a room as of event V, as one viewer may see it.
type Snapshot struct {
	Type     string        `json:"type"` // "snapshot"
	V        int           `json:"v"`
	ID       string        `json:"id"`
	Game     int           `json:"game"` // the current game's number, from 1
	Start    game.Position `json:"start"`
	Position game.Position `json:"position"`
	Rules    game.Rules    `json:"rules"`
	Moves    []game.Move   `json:"moves"`
	Seats    Sides[*Seat]  `json:"seats"`  // null for a free seat
	Result   *Result       `json:"result"` // null until the game is over

	Book       int  `json:"book,omitempty"`       // how many of the first moves are a fair start, played once both seats are taken
	Repetition bool `json:"repetition,omitempty"` // a position's third occurrence draws

	Control *Sides[Control] `json:"control,omitempty"` // absent in an untimed room
	Clock   *Clock          `json:"clock,omitempty"`
	Paused  bool            `json:"paused,omitempty"`
	Offer   *Offer          `json:"offer,omitempty"`
	Learner *game.Side      `json:"learner,omitempty"` // the side that a teaching game helps
	Games   []PastGame      `json:"games"`             // every finished game, the current one included
	Chat    []Line          `json:"chat"`              // the latest lines that this viewer may read

	Friendly  bool   `json:"friendly,omitempty"`  // players get the spectators' aids
	Listed    bool   `json:"listed,omitempty"`    // shown on the home page
	OneDevice bool   `json:"oneDevice,omitempty"` // one guest may take both seats
	Imported  bool   `json:"imported,omitempty"`  // a record to read; nobody can act
	Party     string `json:"party,omitempty"`     // the party that opened the room

	Viewer
}

// recentGames is how many finished games a page lists.
const recentGames = 20

// Recent returns the snapshot with only its latest games, which bounds its size.
func (s Snapshot) Recent() Snapshot {
	s.Games = s.Games[max(len(s.Games)-recentGames, 0):]
	return s
}

// Viewer is what one connection is to the room.
type Viewer struct {
	You    string `json:"you,omitempty"`    // "e", "r" or "er"; absent for a spectator
	Me     string `json:"me,omitempty"`     // the From of this guest's chat lines
	Maker  bool   `json:"maker,omitempty"`  // made the room, and may list it
	Aids   bool   `json:"aids,omitempty"`   // lines of force, rewinding, the what-if board
	Advice bool   `json:"advice,omitempty"` // the engine: hints and the evaluation bar

	Seating Seating `json:"seating,omitzero"`
}

// Seat is a taken seat.
type Seat struct {
	Name string `json:"name"`
	Bot  int    `json:"bot,omitempty"` // the computer's level, 1 to 5
	// Score counts the games between the two who now sit, a draw as a half.
	Score float64 `json:"score,omitempty"`
}

// Result is how a game ended. A draw has no winner.
type Result struct {
	Winner *game.Side `json:"winner,omitempty"`
	Reason string     `json:"reason"`          // rock, resign, time, abandoned, agreed, length or repetition
	ByHost bool       `json:"byHost,omitzero"` // a party's host gave the result of this abandoned game
}

// PastGame is a finished game of the room, with the names that played it.
type PastGame struct {
	Game    int           `json:"game"`
	Players Sides[string] `json:"players"`
	Bots    Sides[int]    `json:"bots,omitzero"` // the level of a computer that played it
	You     string        `json:"you,omitempty"` // the sides that the viewer played
	Result
}

// Control is one side's time allowance.
type Control struct {
	InitialMs   int64 `json:"initialMs"`
	IncrementMs int64 `json:"incrementMs"`
	// Days makes a slow game, in which each move may take that long. A request
	// may then leave out InitialMs, which the server gives as the same time.
	Days int `json:"daysPerMove,omitzero"`
}

// Clock is the milliseconds that each side has left as the message is made.
type Clock struct {
	E       int64      `json:"e"`
	R       int64      `json:"r"`
	Running *game.Side `json:"running,omitempty"` // absent while both stand still
	// FirstMoveMs is how long the side to move has left for its first move,
	// in a room that sets such a deadline. An untimed room that sets one sends
	// a Clock for this alone; Snapshot.Control tells the two apart.
	FirstMoveMs int64 `json:"firstMoveMs,omitempty"`
	// StartsInMs is how much longer, after an outage, the running clock waits for its player.
	StartsInMs int64 `json:"startsInMs,omitempty"`
	// Held says that both stand still until the party's network is back.
	Held bool `json:"held,omitempty"`
}

// Offer is what one player proposes. A room holds one at a time.
type Offer struct {
	Kind string    `json:"kind"` // draw, takeback, pause, resume, rematch, teach or learn
	Side game.Side `json:"side"`
	// Proposed is a rematch's other terms. A request names them as "terms", so a
	// program that sends this message back unread does not agree to them.
	Proposed *Terms `json:"proposed,omitempty"`
}

// Line is a chat line or a reaction.
type Line struct {
	ID       int        `json:"id"`             // the version of its event
	From     string     `json:"from"`           // names the guest in this room only, for muting
	Name     string     `json:"name"`           // empty for a spectator who gave none
	Side     *game.Side `json:"side,omitempty"` // absent for a spectator
	Text     string     `json:"text,omitempty"`
	Reaction string     `json:"reaction,omitempty"` // one of Reactions
	// Hushed marks what a spectator said during play, which the players read
	// only after the game.
	Hushed bool `json:"hushed,omitempty"`
}
