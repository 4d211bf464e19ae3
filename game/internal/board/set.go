// Package board is the arithmetic of Siam: sets of cells, the generation of
// legal moves, and playing a move that is known to be legal. Nothing here
// allocates or checks its input. Package game adds the checks and the
// notation, and the engine searches with this package directly.
package board

import "math/bits"

// Set is a set of cells: bit 0 is a1, bit 1 is b1 and bit 24 is e5.
type Set uint32

// The parts of the board.
const (
	All   Set = 1<<Cells - 1
	FileA Set = 0x108421
	FileE     = FileA << 4
	Rank1 Set = 0x1f
	Rank5     = Rank1 << 20
	Edge      = FileA | FileE | Rank1 | Rank5
)

const (
	// Cells is how many cells the board has.
	Cells = 25
	// Outside stands for the cell of a piece that is not on the board.
	Outside = Cells
	// Herd is how many animals a side owns.
	Herd = 5
)

// The facings, clockwise. The opposite of f is f^2.
const (
	North = iota
	East
	South
	West
)

// Only is the set of one cell.
func Only(cell int) Set { return 1 << (cell & 31) }

// Has reports whether cell is in s.
func (s Set) Has(cell int) bool { return s&Only(cell) != 0 }

// Len is how many cells s holds.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// First is the lowest cell of s, which must not be empty.
func (s Set) First() int { return bits.TrailingZeros32(uint32(s)) & 31 }

// Foremost is the cell of s, a set in one rank or file, that lies furthest toward facing.
func (s Set) Foremost(facing int) int {
	if facing >= South {
		return s.First()
	}
	return bits.Len32(uint32(s)) - 1
}

// Toward moves every cell of s one step, and drops those that leave the board.
func (s Set) Toward(facing int) Set {
	return Set(bits.RotateLeft32(uint32(s&^rims[facing&3]), strides[facing&3]))
}

// Around is the cells beside those of s.
func (s Set) Around() Set {
	return (s<<5 | s>>5 | s&^FileE<<1 | s&^FileA>>1) & All
}

// Rim is the cells from which a step toward facing leaves the board.
func Rim(facing int) Set { return rims[facing&3] }

var (
	rims    = [4]Set{Rank5, FileE, Rank1, FileA}
	strides = [4]int{5, 1, -5, -1}
	// rays[facing][cell] is every cell straight ahead of cell.
	rays = castRays()
)

func castRays() (rays [4][32]Set) {
	for facing := range rays {
		for cell := range Cells {
			for next := Only(cell).Toward(facing); next != 0; next = next.Toward(facing) {
				rays[facing][cell] |= next
			}
		}
	}
	return rays
}
