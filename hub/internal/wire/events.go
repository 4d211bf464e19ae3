package wire

import "siam/game"

// Head opens every event. Alone, with the type "hidden", it stands in for an
// event that this connection may not see, so that versions have no gaps.
//
// The standing offer goes with each of these events: declined, stood, ended,
// takenBack, paused, resumed and newGame.
type Head struct {
	Type string `json:"type"`
	V    int    `json:"v"`
}

// Hidden is the placeholder for event v.
func Hidden(v int) Head { return Head{Type: "hidden", V: v} }

// Seated ("seated") says that a seat was taken. If that fills the table after
// a finished game, a NewGame follows.
type Seated struct {
	Head
	Side  game.Side `json:"side"`
	Name  string    `json:"name"`
	Bot   int       `json:"bot,omitempty"`
	Clock *Clock    `json:"clock,omitempty"`
}

// SeatChanged says that a seat is free again and the series score is back at
// zero ("stood"), went to another device ("carried"), or has a new Name
// ("renamed").
type SeatChanged struct {
	Head
	Side  game.Side `json:"side"`
	Name  string    `json:"name,omitempty"`
	Clock *Clock    `json:"clock,omitempty"` // in a slow game's "stood"
}

// Ended ("ended") closes a game, and gives the series score with it counted.
type Ended struct {
	Head
	Result
	Score Sides[float64] `json:"score"`
	Clock *Clock         `json:"clock,omitempty"`
}

// Offered announces an offer ("offered"), or that it is off ("declined"). By
// is who turned it down or took it back, and is absent if a move made it lapse.
type Offered struct {
	Head
	Offer
	By *game.Side `json:"by,omitempty"`
}

// TakenBack ("takenBack") undoes the last Plies moves.
type TakenBack struct {
	Head
	Plies    int           `json:"plies"`
	Position game.Position `json:"position"`
	Clock    *Clock        `json:"clock,omitempty"`
}

// ClockChanged says that play is "paused" or "resumed", or that the running
// clock went back to the start of its turn after an outage ("clockReset").
type ClockChanged struct {
	Head
	Clock *Clock `json:"clock,omitempty"`
}

// NewGame ("newGame") begins the room's next game, from the same start.
type NewGame struct {
	Head
	Game     int             `json:"game"`
	Position game.Position   `json:"position"`
	Swapped  bool            `json:"swapped"` // the players changed sides
	Seats    Sides[*Seat]    `json:"seats"`
	Control  *Sides[Control] `json:"control,omitempty"`
	Clock    *Clock          `json:"clock,omitempty"`
	Rules    game.Rules      `json:"rules"`
	Learner  *game.Side      `json:"learner,omitempty"`

	Book       int  `json:"book,omitempty"` // how many Moved events follow as its fair start
	Repetition bool `json:"repetition,omitempty"`
}

// Teaching ("teaching") begins a teaching game, which answers the standing offer, or with no Learner ends it.
type Teaching struct {
	Head
	Learner *game.Side `json:"learner,omitempty"`
}

// Said ("chat") is a chat line or a reaction.
type Said struct {
	Head
	Line
}

// Listed ("listed") puts the room on the home page, or takes it off.
type Listed struct {
	Head
	Listed bool `json:"listed"`
}
