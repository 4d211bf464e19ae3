package game

import (
	"strconv"
	"strings"
)

// FairStartTag is the tag of a record whose first moves were drawn from a book. Its value is how many.
const FairStartTag = "FairStart"

// Book is how many of the first moves neither player chose, by the FairStartTag
// in any letter case. It is 0 if the tag is not a number of the record's moves.
func (r Record) Book() (moves int) {
	for name, value := range r.Tags {
		if n, err := strconv.Atoi(value); err == nil && n <= len(r.Moves) && strings.EqualFold(name, FairStartTag) {
			moves = max(moves, n)
		}
	}
	return moves
}
