package patch

import (
	"strconv"

	"siam/hub/internal/wire"
)

// letters is how many of a column's values get a letter, by which they can be repeated.
const letters = 26

// columns packs one patch for each item of a list, nil for an item that has
// not changed. Patches that are all objects become a column for each key.
func columns(patches list) any {
	byKey := map[string]list{}
	for i, p := range patches {
		fields, ok := p.(object)
		if p != nil && (!ok || len(fields) == 0) {
			return column(patches)
		}
		for key, field := range fields {
			if byKey[key] == nil {
				byKey[key] = make(list, len(patches))
			}
			byKey[key][i] = field
		}
	}
	packed := object{}
	for key, fields := range byKey {
		packed[key] = columns(fields)
	}
	return packed
}

// column packs values as a string with a sign for each, and then the values
// that the signs stand for: "-" for nil, a letter for one of the first values,
// and "*" for the next of the rest. A count after a sign repeats it.
func column(values list) list {
	packed, signs, letterOf := list{nil}, make([]byte, len(values)), map[string]byte{"null": '-'}
	for i, value := range values {
		text := "null"
		if value != nil {
			text = string(wire.Encode(value))
		}
		sign, known := letterOf[text]
		if !known {
			if sign = '*'; len(packed) <= letters {
				sign = 'a' + byte(len(packed)-1)
				letterOf[text] = sign
			}
			packed = append(packed, value)
		}
		signs[i] = sign
	}
	var runs []byte
	for start, end := 0, 0; start < len(signs); start = end {
		for end < len(signs) && signs[end] == signs[start] {
			end++
		}
		if runs = append(runs, signs[start]); end-start > 1 {
			runs = strconv.AppendInt(runs, int64(end-start), 10)
		}
	}
	packed[0] = string(runs)
	return packed
}
