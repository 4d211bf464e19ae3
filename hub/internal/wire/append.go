package wire

import (
	"strconv"

	"siam/game"
)

// These write the JSON of the two messages that every move sends.

// comma prepares for the next item of a list or an object.
func comma(b []byte) []byte {
	if last := b[len(b)-1]; last == '[' || last == '{' {
		return b
	}
	return append(b, ',')
}

// appendName quotes a word of the notation, which needs no escapes.
func appendName(b []byte, before, name string) []byte {
	return append(append(append(append(b, before...), '"'), name...), '"')
}

func appendNumber[N int | int64](b []byte, before string, n N) []byte {
	return strconv.AppendInt(append(b, before...), int64(n), 10)
}

func appendCells(b []byte, before string, cells []game.Cell) []byte {
	b = append(append(b, before...), '[')
	for _, cell := range cells {
		b = appendName(comma(b), "", cell.String())
	}
	return append(b, ']')
}
