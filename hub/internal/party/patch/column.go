package patch

import (
	"math"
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

// column packs values in the shorter of two ways.
func column(values list) any {
	packed := bySigns(values)
	if digits, ok := byDigits(values); ok && len(digits)+len(`""`) < len(wire.Encode(packed)) {
		return digits
	}
	return packed
}

// byDigits packs small whole numbers that seldom repeat, such as the players of
// a new round, as two digits of base 36 each, and nil as "--".
func byDigits(values list) (digits string, ok bool) {
	const span = 36 * 36
	var packed []byte
	for _, value := range values {
		n, isNumber := value.(float64)
		switch {
		case value == nil:
			packed = append(packed, "--"...)
		case isNumber && n == math.Trunc(n) && math.Abs(n) < span/2:
			// Adding span gives three digits, of which the first is not needed.
			packed = append(packed, strconv.FormatInt(int64(n)+span/2+span, 36)[1:]...)
		default:
			return "", false
		}
	}
	return string(packed), len(values) > letters
}

// bySigns packs values as a string with a sign for each, and then the values
// that the signs stand for: "-" for nil, a letter for one of the first values,
// and "*" for the next of the rest. A count after a sign repeats it.
func bySigns(values list) list {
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
