package game

import "strconv"

// firstCount is how many half-moves the numbering counts before a line's first.
// Counting from the elephants' move keeps numbers in pairs whoever starts.
func firstCount(start Position) int { return start.Ply()&^1 + int(start.Turn()) }

// numbering watches the move numbers for a move that was left out, which would
// hand every later move to the wrong side. Numbers may count pairs of moves or
// single moves.
type numbering struct {
	// pending is the number that waits for its move, if it has a text.
	pending token
	// last is the newest number that had a move, and lastIndex that move's.
	last, lastIndex      int
	notPairs, notSingles bool
}

func (n *numbering) check(index int, start Position) error {
	pending := n.pending
	n.pending = token{}
	number, _ := strconv.Atoi(pending.text)
	if number == 0 || pending.dots {
		return nil
	}
	if gap := index - n.lastIndex; n.last != 0 {
		loneFirstMove := index == 1 && start.Turn() == Rhinos
		n.notPairs = n.notPairs || gap%2 != 0 && !loneFirstMove
		n.notSingles = n.notSingles || gap != 1 && gap != number-n.last
	}
	n.last, n.lastIndex = number, index
	if n.notPairs && n.notSingles {
		return fault("record_numbering", "n", number)
	}
	return nil
}

// sequence watches the values of the game's move numbers, for whole pairs that
// were left out and for a second game. Those leave each move with its own side.
type sequence struct {
	last, lastIndex int
	// paired is set once a number has plainly counted a pair, and skipped is
	// the fault of the first number that is missing if they all do.
	paired  bool
	skipped error
	// jumps counts the numbers that may have skipped one, and doubt is the note on the first.
	jumps int
	doubt *Fault
}

// checkNumber takes the number that was written before the game's next move.
func (r *reader) checkNumber(t token) error {
	s, index := &r.sequence, len(r.game.moves)
	number, _ := strconv.Atoi(t.text)
	rise, gap := number-s.last, index-s.lastIndex
	missing := func() error { return located(fault("record_number_missing", "n", s.last+1), "at_line", "line", t.line) }
	switch {
	case t.dots && s.last != 0 && r.game.position.Turn() == Elephants:
		return located(fault("record_numbering", "n", number), "at_line", "line", t.line)
	case t.dots:
		return nil
	case s.last == 0 && index == 0 && number > 1 && r.game.start == Start():
		return missing()
	case number == 1 && (s.last > 1 || s.last == 0 && index > 1):
		return located(fault("record_second_game"), "at_line", "line", t.line)
	case s.last == 0:
	case rise < 0, rise == 0 && gap > 1:
		r.noteOnce(t.line, fault("skipped_number", "n", number))
	case gap < rise:
		return missing()
	case rise == 1:
		s.paired = s.paired || gap == 2
	case gap < 2*rise-1:
		if s.jumps++; s.jumps == 1 {
			s.skipped, s.doubt = missing(), located(fault("skipped_pair", "n", s.last+1), "at_line", "line", t.line)
		}
	}
	s.last, s.lastIndex = number, index
	if s.paired {
		return s.skipped
	}
	return nil
}
