package game

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"siam/game/internal/board"
)

const (
	maxRocks = 3
	// A game starts at maxStartPly at the latest, so that every position that
	// it can reach is within maxPly and can be read back.
	maxStartPly = 1_000_000
	maxPly      = 1_000_000_000
)

// Position is the pieces on the board, the side to move, who has withdrawn
// and the ply. The zero Position is an empty board.
type Position board.State

func (p *Position) state() *board.State { return (*board.State)(p) }

// Start is the usual first position: three rocks, and the elephants to move.
func Start() Position {
	const b3, c3, d3 = 11, 12, 13
	var s board.State
	s.PutRock(b3)
	s.PutRock(c3)
	s.PutRock(d3)
	return Position(s)
}

// At is what stands on c.
func (p Position) At(c Cell) Piece {
	s := p.state()
	if Cells(s.Rocks()).Has(c) {
		return Rock
	}
	for side := Elephants; side <= Rhinos; side++ {
		if Cells(s.Animals(int(side))).Has(c) {
			return Animal(side, Facing(s.FacingAt(int(c))))
		}
	}
	return Empty
}

// Turn is the side to move.
func (p Position) Turn() Side { return Side(p.state().Turn()) }

// Ply is how many moves have been played.
func (p Position) Ply() int { return p.state().Ply() }

// Reserve is how many animals of side are off the board.
func (p Position) Reserve(side Side) int { return p.state().Reserve(int(side)) }

// Withdrawn reports whether side has spent its exit under Rules.OneExit.
func (p Position) Withdrawn(side Side) bool { return p.state().Withdrawn(int(side)) }

// WithTurn is p with side to move.
func (p Position) WithTurn(side Side) Position {
	p.state().SetTurn(int(side))
	return p
}

// String is the four fields of p, as in "...../...../.ooo./...../..... e - 0".
func (p Position) String() string { return string(p.text()) }

func (p Position) text() []byte {
	text := append(make([]byte, 0, 48), "...../...../...../...../..... "...)
	for pieces := p.state().Occupied(); pieces != 0; pieces &= pieces - 1 {
		c := Cell(pieces.First())
		text[6*(4-c.Rank())+c.File()] = p.At(c).Letter()
	}
	text = append(append(text, p.Turn().String()...), ' ')
	for side := Elephants; side <= Rhinos; side++ {
		if p.Withdrawn(side) {
			text = append(text, side.String()...)
		}
	}
	if !p.Withdrawn(Elephants) && !p.Withdrawn(Rhinos) {
		text = append(text, '-')
	}
	return strconv.AppendInt(append(text, ' '), int64(p.Ply()), 10)
}

// ParsePosition reads a position, whose last two fields may be left out. It
// accepts the last position of a game, which may have no rock left:
// Rules.CheckStart tells whether play can go on from it.
func ParsePosition(text string) (Position, error) {
	fields := strings.Fields(text)
	if len(fields) < 2 || len(fields) > 4 {
		return Position{}, fault("position_fields")
	}
	fields = append(fields, []string{"-", "0"}[len(fields)-2:]...)

	s, err := parseRanks(fields[0])
	if err != nil {
		return Position{}, err
	}
	turn, err := ParseSide(fields[1])
	if err != nil {
		return Position{}, err
	}
	s.SetTurn(int(turn))

	switch fields[2] {
	case "-":
	case "e", "r", "er":
		for _, letter := range fields[2] {
			s.SetWithdrawn(strings.IndexRune("er", letter))
		}
	default:
		return Position{}, fault("position_withdrawn", "text", excerpt(fields[2]))
	}

	ply, err := strconv.ParseUint(fields[3], 10, 32)
	if err != nil || ply > maxPly {
		return Position{}, fault("position_ply", "text", excerpt(fields[3]), "max", maxStartPly)
	}
	s.SetPly(int(ply))
	return Position(s), nil
}

func parseRanks(text string) (s board.State, err error) {
	if n := strings.Count(text, "/") + 1; n != 5 {
		return s, fault("position_ranks", "n", n)
	}
	for i, letters := range strings.Split(text, "/") {
		rank := 4 - i
		if n := utf8.RuneCountInString(letters); n != 5 {
			return s, fault("position_rank", "rank", rank+1, "n", n)
		}
		for file, letter := range []rune(letters) {
			switch piece, ok := pieceOf(letter); {
			case !ok:
				return s, fault("position_letter", "text", excerpt(string(letter)))
			case piece == Rock:
				s.PutRock(5*rank + file)
			case piece.IsAnimal():
				s.PutAnimal(5*rank+file, int(piece.Side()), int(piece.Facing()))
			}
		}
	}
	if n := s.Rocks().Len(); n > maxRocks {
		return s, fault("position_rocks", "n", n)
	}
	for side := Elephants; side <= Rhinos; side++ {
		if n := s.Animals(int(side)).Len(); n > board.Herd {
			return s, fault("position_animals", "side", side, "n", n)
		}
	}
	return s, nil
}

// MarshalText writes p as String does.
func (p Position) MarshalText() ([]byte, error) { return p.text(), nil }

// UnmarshalText reads a position as ParsePosition does.
func (p *Position) UnmarshalText(text []byte) error { return parseInto(p, ParsePosition, text) }
