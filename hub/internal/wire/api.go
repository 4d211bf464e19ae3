package wire

import (
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

// The bounds of a clock.
const (
	minInitial   = time.Second
	maxInitial   = 30 * 24 * time.Hour
	maxIncrement = 24 * time.Hour
)

// NewRoom is the body of POST /api/rooms. Every field is optional.
type NewRoom struct {
	Rules      game.Rules     `json:"rules"`
	Position   *game.Position `json:"position"`
	Clock      *Control       `json:"clock"`
	RhinoClock *Control       `json:"rhinoClock"` // time odds: Clock is then the elephants' alone
	Friendly   bool           `json:"friendly"`
	Listed     bool           `json:"listed"`
	OneDevice  bool           `json:"oneDevice"`
	FairStart  bool           `json:"fairStart"`  // each game begins with a drawn opening
	Repetition bool           `json:"repetition"` // a position's third occurrence draws
}

// ReadNewRoom reads and checks the body of POST /api/rooms, which may be empty.
func ReadNewRoom(data []byte) (NewRoom, error) {
	var room NewRoom
	if err := DecodeOptional(data, &room); err != nil {
		return NewRoom{}, err
	}
	return room, room.Check()
}

// Start is the position that the room's games begin from.
func (r NewRoom) Start() game.Position {
	if r.Position == nil {
		return game.Start()
	}
	return *r.Position
}

// Check refuses a room that cannot be played.
func (r NewRoom) Check() error {
	if err := r.Rules.CheckStart(r.Start()); err != nil {
		return refusal.BadMessage.Because(err)
	}
	if r.Clock == nil && r.RhinoClock != nil {
		return Missing("clock")
	}
	if r.RhinoClock != nil && (r.Clock.Days != 0 || r.RhinoClock.Days != 0) {
		return refusal.BadMessage.Saying("slow.noOdds")
	}
	if err := r.Clock.check("clock"); err != nil {
		return err
	}
	return r.RhinoClock.check("rhinoClock")
}

func (c *Control) check(field string) error {
	if c == nil {
		return nil
	}
	if c.Days != 0 {
		return c.checkSlow(field)
	}
	if err := within(field+".initialMs", c.InitialMs, minInitial, maxInitial); err != nil {
		return err
	}
	return within(field+".incrementMs", c.IncrementMs, 0, maxIncrement)
}

func (c *Control) checkSlow(field string) error {
	if c.Days != 1 && c.Days != 3 && c.Days != 7 {
		return refusal.BadMessage.New("oneOf", "field", field+".daysPerMove", "values", "1, 3, 7")
	}
	if perMove := time.Duration(c.Days) * 24 * time.Hour; c.IncrementMs != 0 || c.InitialMs != 0 && c.InitialMs != perMove.Milliseconds() {
		return refusal.BadMessage.Saying("slow.twoClocks", "field", field)
	}
	return nil
}

func within(field string, ms int64, least, most time.Duration) error {
	if ms < least.Milliseconds() || ms > most.Milliseconds() {
		return refusal.BadMessage.New("range", "field", field, "min", least.Milliseconds(), "max", most.Milliseconds())
	}
	return nil
}

// Question is a position under some rules: the body of POST /api/moves.
type Question struct {
	Position *game.Position `json:"position"`
	Rules    game.Rules     `json:"rules"`
}

// ReadQuestion reads and checks a Question.
func ReadQuestion(data []byte) (Question, error) {
	var q Question
	if err := Decode(data, &q); err != nil {
		return Question{}, err
	}
	return q, q.Check()
}

// Check refuses a position that is missing, or that no game could be in.
func (q Question) Check() error {
	if q.Position == nil {
		return Missing("position")
	}
	if err := q.Rules.CheckStart(*q.Position); err != nil {
		return refusal.BadMessage.Because(err)
	}
	return nil
}
