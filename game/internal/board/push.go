package board

import "math/bits"

// LineAhead is the unbroken run of pieces straight ahead of a cell.
func (s *State) LineAhead(cell, facing int) Set {
	return s.run(rays[facing&3][cell&31], facing)
}

// LineFrom is the unbroken run of pieces that starts on a cell.
func (s *State) LineFrom(cell, facing int) Set {
	return s.run(rays[facing&3][cell&31]|Only(cell), facing)
}

// run is the part of a ray that comes before its first empty cell.
func (s *State) run(ray Set, facing int) Set {
	gaps := ray &^ s.Occupied()
	if facing < South {
		return ray & (gaps&-gaps - 1)
	}
	return ray &^ (1<<(bits.Len32(uint32(gaps))&31) - 1)
}

// Strength is that of a push on line, the pusher included.
func (s *State) Strength(line Set, facing int) int {
	return 1 + (line & s.Facing(facing)).Len() - (line & s.Facing(facing^2)).Len()
}

// Yields reports whether a push moves line.
func (s *State) Yields(line Set, facing int, blocked Set) bool {
	return line != 0 && line.Toward(facing)&blocked == 0 &&
		s.Strength(line, facing) >= max(1, (line&s.rocks).Len())
}

// Claim finds who wins when a push of the moving cells drops a rock: the
// owner of the foremost animal that faces the way of the push. When there is
// none on the board, it is the pusher that enters from Outside.
func (s *State) Claim(moving Set, facing int) (winner, cell int) {
	behind := moving & s.Facing(facing)
	if behind == 0 {
		return s.Turn(), Outside
	}
	cell = behind.Foremost(facing)
	return int(s.animals[1] >> (cell & 31) & 1), cell
}

// Doors is the occupied cells onto which the side to move may try to enter
// by pushing toward facing.
func (s *State) Doors(r *Rules, facing int) Set {
	if !r.EntryPush || s.Reserve(s.Turn()) == 0 {
		return 0
	}
	return Rim(facing^2) & s.Occupied()
}
