package game

import (
	"strings"

	"siam/game/internal/board"
)

// Action is the kind of a move.
type Action uint8

// The actions, each with an example of its notation.
const (
	ActionEnter     = Action(board.Enter)     // @a1N
	ActionStep      = Action(board.Step)      // a1a2E
	ActionTurn      = Action(board.Turn)      // a1S
	ActionWithdraw  = Action(board.Withdraw)  // a1@
	ActionPush      = Action(board.Push)      // a1x
	ActionEntryPush = Action(board.EntryPush) // @a3Ex
)

// Move is what a side does in one turn. It is well formed, but only
// Rules.Play can tell whether it is legal. The zero Move is no move, and is
// written as an empty text.
type Move board.Move

// Action is the kind of m.
func (m Move) Action() Action { return Action(board.Move(m).Action()) }

// From is where the animal starts: Outside for an entry.
func (m Move) From() Cell { return Cell(board.Move(m).From()) }

// To is where the animal ends: Outside for a withdrawal. For ActionPush, whose
// direction only the position knows, it equals From.
func (m Move) To() Cell { return Cell(board.Move(m).To()) }

// Facing is the way that the animal ends facing. It means nothing for
// ActionWithdraw and ActionPush.
func (m Move) Facing() Facing { return Facing(board.Move(m).Facing()) }

// String is the notation of m.
func (m Move) String() string {
	switch m.Action() {
	case ActionEnter, ActionStep:
		return m.From().String() + m.To().String() + m.Facing().String()
	case ActionTurn:
		return m.From().String() + m.Facing().String()
	case ActionWithdraw:
		return m.From().String() + "@"
	case ActionPush:
		return m.From().String() + "x"
	case ActionEntryPush:
		return "@" + m.To().String() + m.Facing().String() + "x"
	}
	return ""
}

// longestMove is longer than any move, with room for a mistyped one.
const longestMove = 16

// cutCell takes any letter and number for a cell, so that a fault can name
// the cell that doesn't exist.
func cutCell(text string) (cell, rest string) {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return "", text
	}
	if rest = strings.TrimLeft(text[1:], "0123456789"); len(rest) == len(text)-1 {
		return "", text
	}
	return text[:len(text)-len(rest)], rest
}

// ParseMove reads the notation of a move, in either case.
func ParseMove(text string) (Move, error) {
	rest, entry := strings.CutPrefix(strings.ToLower(text), "@")
	first, rest := cutCell(rest)
	second, rest := cutCell(rest)
	mark := strings.TrimLeft(rest, "nesw")
	letter := rest[:len(rest)-len(mark)]
	if first == "" || len(letter) > 1 || len(text) > longestMove {
		return Move{}, fault("bad_move", "text", excerpt(text))
	}
	from, err := ParseCell(first)
	to := from
	if err == nil && second != "" {
		to, err = ParseCell(second)
	}
	if err != nil {
		return Move{}, err
	}

	var action board.Action
	switch {
	case entry && second == "" && mark == "":
		action, from = board.Enter, Outside
	case entry && second == "" && mark == "x":
		action, from = board.EntryPush, Outside
	case !entry && second != "" && mark == "":
		action = board.Step
	case !entry && second == "" && mark == "":
		action = board.Turn
	case !entry && second == "" && letter == "" && mark == "x":
		return Move(board.NewMove(board.Push, int(from), int(from), 0)), nil
	case !entry && second == "" && letter == "" && mark == "@":
		return Move(board.NewMove(board.Withdraw, int(from), board.Outside, 0)), nil
	default:
		return Move{}, fault("bad_move", "text", excerpt(text))
	}
	if letter == "" {
		return Move{}, fault("no_facing", "text", excerpt(text))
	}
	return Move(board.NewMove(action, int(from), int(to), strings.Index("nesw", letter))), nil
}

// MarshalText writes m as String does.
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a move as ParseMove does, and an empty text as the zero Move.
func (m *Move) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*m = Move{}
		return nil
	}
	return parseInto(m, ParseMove, text)
}
