package game

import "siam/game/internal/board"

// MaxBlocked is the most cells that rules may block. With no more, the side
// to move always has a move.
const MaxBlocked = 6

// Rules are the variants that a game is played under, in any mix. The zero
// Rules are the standard game.
type Rules struct {
	// Blocked cells can't be entered, stepped on or pushed onto.
	Blocked Cells
	// BlockedPlies is the ply at which the block ends, or 0 if it never does.
	BlockedPlies int
	// OneExit lets each side withdraw only once.
	OneExit bool
	// EntryPush lets an animal enter by pushing.
	EntryPush bool
}

func (r Rules) core() *board.Rules {
	return &board.Rules{Blocked: board.Set(r.Blocked), BlockedPlies: r.BlockedPlies, OneExit: r.OneExit, EntryPush: r.EntryPush}
}

// Preset is a well-known set of rules.
type Preset struct {
	// Name is "standard", "crosses", "walls" or "boxed".
	Name  string
	Rules Rules
}

// Presets lists the well-known sets of rules, the standard game first.
func Presets() []Preset {
	const c1, b2, d2, b4, d4, c5 = 2, 6, 8, 16, 18, 22
	crosses := Rules{Blocked: CellsOf(c1, c5), BlockedPlies: 4}
	boxed := crosses
	boxed.EntryPush = true
	return []Preset{
		{"standard", Rules{}},
		{"crosses", crosses},
		{"walls", Rules{Blocked: CellsOf(b2, d2, b4, d4)}},
		{"boxed", boxed},
	}
}

// IsBlocked reports whether c is blocked in a position with that ply.
func (r Rules) IsBlocked(c Cell, ply int) bool { return Cells(r.core().BlockedAt(ply)).Has(c) }

// CheckStart says why a game under r can't be played from p, or returns nil.
func (r Rules) CheckStart(p Position) error {
	if err := r.check(); err != nil {
		return err
	}
	s := p.state()
	if s.Rocks() == 0 {
		return fault("position_rocks", "n", 0)
	}
	if p.Ply() > maxStartPly {
		return fault("position_ply", "text", p.Ply(), "max", maxStartPly)
	}
	if covered := s.Occupied() & r.core().BlockedAt(p.Ply()); covered != 0 {
		return fault("blocked_piece", "cell", Cell(covered.First()))
	}
	return nil
}

func (r Rules) check() error {
	if n := board.Set(r.Blocked).Len(); n > MaxBlocked {
		return fault("blocked_count", "n", n, "max", MaxBlocked)
	}
	if r.BlockedPlies < 0 || r.BlockedPlies > maxPly {
		return fault("blocked_plies", "text", r.BlockedPlies)
	}
	return nil
}
