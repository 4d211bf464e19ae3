// Package game holds the rules of Siam and its notation: positions, moves,
// variants and game records. Its types are small values that can be compared
// with ==. It does no I/O of its own and needs only the standard library.
//
// Every error that input can cause is a *Fault.
package game

import "strings"

// Side is one of the two players.
type Side uint8

// The sides. Elephants move first.
const (
	Elephants Side = iota
	Rhinos
)

// Other is the opponent of s.
func (s Side) Other() Side { return s ^ 1 }

// String is "e" or "r".
func (s Side) String() string {
	if s == Elephants {
		return "e"
	}
	return "r"
}

// ParseSide reads "e" or "r".
func ParseSide(text string) (Side, error) {
	switch text {
	case "e":
		return Elephants, nil
	case "r":
		return Rhinos, nil
	}
	return 0, fault("bad_side", "text", excerpt(text))
}

// MarshalText writes s as String does.
func (s Side) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a side as ParseSide does.
func (s *Side) UnmarshalText(text []byte) error { return parseInto(s, ParseSide, text) }

// Facing is the way that an animal faces.
type Facing uint8

// The facings, clockwise. North is toward rank 5.
const (
	North Facing = iota
	East
	South
	West
)

const facingLetters = "NESW"

// String is "N", "E", "S" or "W".
func (f Facing) String() string { return facingLetters[f&3 : f&3+1] }

// MarshalText writes f as String does.
func (f Facing) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads N, E, S or W, in either case.
func (f *Facing) UnmarshalText(text []byte) error { return parseInto(f, parseFacing, text) }

func parseFacing(text string) (Facing, error) {
	if i := strings.Index(facingLetters, strings.ToUpper(text)); len(text) == 1 && i >= 0 {
		return Facing(i), nil
	}
	return 0, fault("bad_facing", "text", excerpt(text))
}

// Piece is what a cell holds: nothing, a rock, or an animal with its facing.
type Piece uint8

// The pieces that are not animals.
const (
	Empty Piece = iota
	Rock
	firstAnimal
)

const pieceLetters = ".oNESWnesw"

// Animal is the piece of a side that faces one way.
func Animal(side Side, facing Facing) Piece {
	return firstAnimal + Piece(side&1)*4 + Piece(facing&3)
}

// IsAnimal reports whether p is an elephant or a rhino.
func (p Piece) IsAnimal() bool { return p >= firstAnimal }

// Side is the owner of p, which must be an animal.
func (p Piece) Side() Side { return Side((p - firstAnimal) / 4 & 1) }

// Facing is the facing of p, which must be an animal.
func (p Piece) Facing() Facing { return Facing((p - firstAnimal) % 4) }

// Letter is p as a position writes it: one of ".oNESWnesw".
func (p Piece) Letter() byte { return pieceLetters[p] }

// String is the Letter of p.
func (p Piece) String() string { return pieceLetters[p : p+1] }

// MarshalText writes the Letter of p.
func (p Piece) MarshalText() ([]byte, error) { return []byte{p.Letter()}, nil }

// UnmarshalText reads the Letter of a piece.
func (p *Piece) UnmarshalText(text []byte) error { return parseInto(p, parsePiece, text) }

func parsePiece(text string) (Piece, error) {
	if len(text) == 1 {
		if piece, ok := pieceOf(rune(text[0])); ok {
			return piece, nil
		}
	}
	return 0, fault("position_letter", "text", excerpt(text))
}

func pieceOf(letter rune) (Piece, bool) {
	i := strings.IndexRune(pieceLetters, letter)
	return Piece(i), i >= 0
}

// parseInto leaves dst as it was when the text is refused.
func parseInto[T any](dst *T, parse func(string) (T, error), text []byte) error {
	value, err := parse(string(text))
	if err == nil {
		*dst = value
	}
	return err
}
