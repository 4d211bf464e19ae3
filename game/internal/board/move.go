package board

// Action is the kind of a move.
type Action uint8

// The actions. The zero Move has none.
const (
	Enter Action = iota + 1
	Step
	Turn
	Withdraw
	Push
	EntryPush
)

// Move is one action, in 15 bits.
type Move struct{ code uint16 }

// NewMove makes a move. An entry comes from Outside and a withdrawal goes
// there. A turn and a push have to equal to from. A push and a withdrawal
// have facing 0.
func NewMove(action Action, from, to, facing int) Move {
	return Move{uint16(int(action)<<12 | from<<7 | to<<2 | facing)}
}

// Action is the kind of m.
func (m Move) Action() Action { return Action(m.code >> 12) }

// From is where the animal starts.
func (m Move) From() int { return int(m.code >> 7 & 31) }

// To is where the animal ends, unless it pushes from a cell.
func (m Move) To() int { return int(m.code >> 2 & 31) }

// Facing is the way that the animal ends facing, unless it withdraws or pushes from a cell.
func (m Move) Facing() int { return int(m.code & 3) }

// Pushes reports whether m is a push, from a cell or from outside.
func (m Move) Pushes() bool { return m.Action() >= Push }

// MoveSlots bounds Slot.
const MoveSlots = 1 << 12

// Slot is a small number for tables that are kept by move. No two legal moves
// of a position share one, except a push and a turn to the north.
func (m Move) Slot() int { return int(m.code & (MoveSlots - 1)) }

// NoWinner is what Play returns while no rock has fallen.
const NoWinner = -1

// Play makes a legal move, and returns the side that wins by it or NoWinner.
func (s *State) Play(r *Rules, m Move) (winner int) {
	winner = NoWinner
	side := s.Turn()
	switch m.Action() {
	case Push:
		facing := s.FacingAt(m.From())
		winner = s.shove(s.LineAhead(m.From(), facing)|Only(m.From()), facing)
	case EntryPush:
		winner = s.shove(s.LineFrom(m.To(), m.Facing()), m.Facing())
		s.PutAnimal(m.To(), side, m.Facing())
	case Withdraw:
		s.lift(m.From(), side)
		if r.OneExit {
			s.SetWithdrawn(side)
		}
	default:
		// An entry lifts from Outside, which changes nothing.
		s.lift(m.From(), side)
		s.PutAnimal(m.To(), side, m.Facing())
	}
	s.Pass()
	return winner
}

func (s *State) lift(cell, side int) {
	s.animals[side&1] &^= Only(cell)
	s.across &^= Only(cell)
	s.back &^= Only(cell)
}

// shove moves the pieces on the moving cells one step.
func (s *State) shove(moving Set, facing int) (winner int) {
	winner = NoWinner
	if moving&s.rocks&Rim(facing) != 0 {
		winner, _ = s.Claim(moving, facing)
	}
	shift := func(set Set) Set { return set&^moving | (set & moving).Toward(facing) }
	s.rocks = shift(s.rocks)
	s.animals[0], s.animals[1] = shift(s.animals[0]), shift(s.animals[1])
	s.across, s.back = shift(s.across), shift(s.back)
	return winner
}
