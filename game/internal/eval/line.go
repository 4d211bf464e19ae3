package eval

import "siam/game/internal/board"

// A rank or file is coded as five digits in base 9, one for each cell, as the
// side to move sees it. The digits add up: an opposing animal is opposing plus
// its facing.
const (
	forward  = 1 // faces east on a rank, north on a file
	backward = 2
	sideways = forward + backward
	rock     = 4
	opposing = 4
	wall     = 8

	digits    = 9
	lineCodes = digits * digits * digits * digits * digits
	// classes counts the kinds of line: at the edge, next to it, and in the middle.
	classes = 3
	// Lines counts the ranks and files. The ranks come first.
	Lines = 10
)

var classOf = [Lines]int{0, 1, 2, 1, 0, 0, 1, 2, 1, 0}

// spread turns five bits into five digits.
var spread = func() (codes [32]uint32) {
	for bits := range codes {
		for cell := 4; cell >= 0; cell-- {
			codes[bits] = codes[bits]*digits + uint32(bits>>cell&1)
		}
	}
	return codes
}()

func rankDigits(set board.Set, rank int) uint32 { return spread[set>>(5*rank&31)&31] }

// fileDigits gathers the five bits of a file with one multiplication.
func fileDigits(set board.Set, file int) uint32 {
	return spread[(set>>(file&31)&board.FileA)*0x111110>>20&31]
}

// wallCodes is what blocked cells add to the code of each line.
func wallCodes(blocked board.Set) (codes [Lines]uint32) {
	for i := range 5 {
		codes[i], codes[5+i] = wall*rankDigits(blocked, i), wall*fileDigits(blocked, i)
	}
	return codes
}

// addCodes adds the pieces of s to the code of each line.
func addCodes(codes *[Lines]uint32, s *board.State) {
	animals := s.Animals(0) | s.Animals(1)
	across, back := s.Across(), s.Back()
	notWest, notEast := animals&^(across&back), animals&^(across&^back)
	notSouth, notNorth := animals&^(back&^across), across|back
	high := s.Rocks() | s.Animals(s.Turn()^1)
	for i := range 5 {
		codes[i] += forward*rankDigits(notWest, i) + backward*rankDigits(notEast, i) + rock*rankDigits(high, i)
		codes[5+i] += forward*fileDigits(notSouth, i) + backward*fileDigits(notNorth, i) + rock*fileDigits(high, i)
	}
}

func cellsOfLine(line int) board.Set {
	if line < 5 {
		return board.Rank1 << (5 * line)
	}
	return board.FileA << (line - 5)
}

// pattern is the five digits of a line.
type pattern [5]int

func patternOf(code int) (p pattern) {
	for cell := range p {
		p[cell], code = code%digits, code/digits
	}
	return p
}

// mirrored is the code of the line seen from its other end.
func (p pattern) mirrored() (code int) {
	turned := [digits]int{0, backward, forward, sideways, rock, opposing + backward, opposing + forward, opposing + sideways, wall}
	for _, digit := range p {
		code = code*digits + turned[digit]
	}
	return code
}

// laidOut puts the line on rank 1 of a board, where the real rules can be
// asked about it. Side 0 is the side to move.
func (p pattern) laidOut() (s board.State, walls board.Set) {
	facings := [...]int{forward: board.East, backward: board.West, sideways: board.North}
	for cell, digit := range p {
		switch digit {
		case 0:
		case rock:
			s.PutRock(cell)
		case wall:
			walls |= board.Only(cell)
		default:
			s.PutAnimal(cell, digit/opposing, facings[digit%opposing])
		}
	}
	return s, walls
}
