package board

// State is a position. Its fields are private so that game.Position, which
// has the same representation, shows none of them.
type State struct {
	rocks   Set
	animals [2]Set
	// A facing is two bits: across holds the animals that face east or west,
	// and back those that face south or west.
	across, back Set
	ply          uint32
	turn         uint8
	withdrawn    uint8 // one bit a side
}

// Rules are the variants in force.
type Rules struct {
	Blocked Set
	// BlockedPlies is the ply at which the block ends, or 0 if it never does.
	BlockedPlies       int
	OneExit, EntryPush bool
}

// BlockedAt is the cells that are blocked at a ply.
func (r *Rules) BlockedAt(ply int) Set {
	if r.BlockedPlies != 0 && ply >= r.BlockedPlies {
		return 0
	}
	return r.Blocked
}

// Rocks is the cells that hold a rock.
func (s *State) Rocks() Set { return s.rocks }

// Animals is the cells that hold an animal of side.
func (s *State) Animals(side int) Set { return s.animals[side&1] }

// Occupied is the cells that hold a piece.
func (s *State) Occupied() Set { return s.rocks | s.animals[0] | s.animals[1] }

// Across is the animals that face east or west.
func (s *State) Across() Set { return s.across }

// Back is the animals that face south or west.
func (s *State) Back() Set { return s.back }

// Facing is the animals of both sides that face one way.
func (s *State) Facing(facing int) Set {
	across, back := -Set(facing&1), -Set(facing>>1&1)
	return (s.animals[0] | s.animals[1]) &^ (s.across ^ across) &^ (s.back ^ back)
}

// FacingAt is the way that the animal on cell faces.
func (s *State) FacingAt(cell int) int {
	return int(s.across>>(cell&31)&1 | s.back>>(cell&31)&1<<1)
}

// Turn is the side to move.
func (s *State) Turn() int { return int(s.turn & 1) }

// Ply is how many moves have been played.
func (s *State) Ply() int { return int(s.ply) }

// Reserve is how many animals of side are off the board.
func (s *State) Reserve(side int) int { return Herd - s.animals[side&1].Len() }

// Withdrawn reports whether side has used its one exit.
func (s *State) Withdrawn(side int) bool { return s.withdrawn>>(side&1)&1 != 0 }

// SetTurn gives the move to side.
func (s *State) SetTurn(side int) { s.turn = uint8(side & 1) }

// Pass ends the turn, which is all that some imagined moves do.
func (s *State) Pass() {
	s.turn ^= 1
	s.ply++
}

// SetPly sets how many moves have been played.
func (s *State) SetPly(ply int) { s.ply = uint32(ply) }

// SetWithdrawn spends the one exit of side.
func (s *State) SetWithdrawn(side int) { s.withdrawn |= 1 << (side & 1) }

// PutRock puts a rock on an empty cell.
func (s *State) PutRock(cell int) { s.rocks |= Only(cell) }

// PutAnimal puts an animal on an empty cell.
func (s *State) PutAnimal(cell, side, facing int) {
	s.animals[side&1] |= Only(cell)
	s.across |= Set(facing&1) << (cell & 31)
	s.back |= Set(facing>>1&1) << (cell & 31)
}

// Hash digests all that decides the play from s under r. Of the ply, that is
// only how long a block has left to run.
func (s *State) Hash(r *Rules) uint64 {
	wait := uint64(max(r.BlockedPlies-int(s.ply), 0))
	h := (uint64(s.animals[0]) | uint64(s.animals[1])<<25 | uint64(s.turn)<<50 | uint64(s.withdrawn)<<51) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32 ^ (uint64(s.across) | uint64(s.back)<<25)) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>32 ^ (uint64(s.rocks) | wait<<25)) * 0x94d049bb133111eb
	return h ^ h>>32
}
