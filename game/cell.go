package game

import (
	"strings"

	"siam/game/internal/board"
)

// Cell is a square of the board: a1 is 0, b1 is 1 and e5 is 24.
type Cell uint8

const (
	// CellCount is how many cells the board has: "for c := range CellCount" visits them.
	CellCount Cell = board.Cells
	// Outside stands for the reserve, where an animal enters from and withdraws to.
	Outside Cell = board.Outside
)

// ParseCell reads a cell such as "a1", in either case.
func ParseCell(text string) (Cell, error) {
	name := strings.ToLower(text)
	if len(text) != 2 || len(name) != 2 || name[0] < 'a' || name[0] > 'e' || name[1] < '1' || name[1] > '5' {
		return 0, fault("no_cell", "cell", excerpt(name))
	}
	return Cell(name[0] - 'a' + 5*(name[1]-'1')), nil
}

// File is 0 for file a, in the west, up to 4.
func (c Cell) File() int { return int(c % 5) }

// Rank is 0 for rank 1, in the south, up to 4.
func (c Cell) Rank() int { return int(c / 5) }

// IsEdge reports whether animals can enter and withdraw at c.
func (c Cell) IsEdge() bool { return Cells(board.Edge).Has(c) }

// String is the name of c, such as "a1". Outside is "@".
func (c Cell) String() string {
	if c >= CellCount {
		return "@"
	}
	const names = "a1b1c1d1e1a2b2c2d2e2a3b3c3d3e3a4b4c4d4e4a5b5c5d5e5"
	return names[2*c : 2*c+2]
}

// MarshalText writes c as String does.
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a cell as ParseCell does, and "@" as Outside.
func (c *Cell) UnmarshalText(text []byte) error {
	if string(text) == Outside.String() {
		*c = Outside
		return nil
	}
	return parseInto(c, ParseCell, text)
}

// Cells is a set of cells, in which bit n stands for Cell n.
type Cells uint32

// CellsOf is the set of the given cells.
func CellsOf(cells ...Cell) Cells {
	var set Cells
	for _, c := range cells {
		set |= 1 << c
	}
	return set & Cells(board.All)
}

// Has reports whether c is in s.
func (s Cells) Has(c Cell) bool { return c < CellCount && s&(1<<c) != 0 }

// List is the cells of s, from a1 up.
func (s Cells) List() []Cell {
	var cells []Cell
	for c := range CellCount {
		if s.Has(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// String lists s with commas, as in "c1,c5".
func (s Cells) String() string {
	var names []string
	for _, c := range s.List() {
		names = append(names, c.String())
	}
	return strings.Join(names, ",")
}
