package game

import (
	"strconv"
	"strings"
)

// The limits of a record's variations: how deep they nest, and how many moves they hold together.
const (
	MaxVariationDepth = 20
	MaxVariationMoves = 2000
)

// Variation is a line of play in place of one move of a game, or of another variation.
type Variation struct {
	// After is how many moves of the line that it leaves come before its first.
	After int    `json:"after"`
	Moves []Move `json:"moves"`
	// Comments and Variations count this line's moves, as a Record's count the game's.
	Comments   map[int]string `json:"comments,omitempty"`
	Variations []Variation    `json:"variations,omitempty"`
}

// course is a line of play that is being read: the game, or a variation.
type course struct {
	rules Rules
	// depth is how many variations it is inside, and first as firstCount gives it.
	depth, first int
	// before is the position in which the last move was played.
	start, before, position Position
	outcome                 Outcome
	moves                   []Move
	remarks                 map[int][]string
	variations              []Variation
	numbering               numbering
	// number is the one that the last move was written with, if any.
	number token
}

func newCourse(rules Rules, start Position, depth, first int) course {
	return course{rules: rules, depth: depth, first: first, start: start, position: start, remarks: map[int][]string{}}
}

func (c *course) play(m Move) error {
	number := c.numbering.pending
	if err := c.numbering.check(len(c.moves), c.start); err != nil {
		return err
	}
	next, outcome, err := c.rules.playOn(c.position, c.outcome, m)
	if err != nil {
		return err
	}
	c.before, c.position, c.outcome, c.number = c.position, next, outcome, number
	c.moves = append(c.moves, m)
	return nil
}

func (c *course) remark(t token) {
	if t.value != "" {
		c.remarks[len(c.moves)] = append(c.remarks[len(c.moves)], t.value)
	}
}

func (c *course) comments() map[int]string {
	if len(c.remarks) == 0 {
		return nil
	}
	comments := map[int]string{}
	for after, remarks := range c.remarks {
		comments[after] = strings.Join(remarks, " ")
	}
	return comments
}

// numbersLastMove reports whether a number is that of the last move: as it was
// written, or as a record is written. Many moves are legal for either side, so a
// variation with another number would be read as one that was never meant.
func (c *course) numbersLastMove(t token) bool {
	count := c.first + len(c.moves) - 1
	return t.text == c.number.text && t.dots == c.number.dots || t.text == strconv.Itoa(count/2+1) && t.dots == (count%2 == 1)
}

// readVariation takes what stands in parentheses for a line in place of the
// parent's last move. It keeps the moves up to the first fault, and notes that:
// no variation is a reason to refuse the game.
func (r *reader) readVariation(parent *course, t token) (kept bool) {
	tokens, err := scan(t.value, t.line)
	switch {
	case err == nil && !hasMove(tokens), len(parent.moves) == 0:
		r.skip(t)
		return false
	case parent.depth == MaxVariationDepth:
		err = located(fault("record_variation_depth", "max", MaxVariationDepth), "at_line", "line", t.line)
	}
	c := newCourse(parent.rules, parent.before, parent.depth+1, parent.first+len(parent.moves)-1)
	for i := 0; err == nil && i < len(tokens); i++ {
		if err = r.readInVariation(parent, &c, tokens[i]); err != nil {
			err = located(err, "at_move", "line", tokens[i].line, "move", excerpt(tokens[i].text))
		}
	}
	if err != nil {
		r.note(located(err, "skipped_variation"))
	}
	if len(c.moves) > 0 {
		parent.variations = append(parent.variations, Variation{len(parent.moves) - 1, c.moves, c.comments(), c.variations})
	}
	return len(c.moves) > 0
}

func (r *reader) readInVariation(parent, c *course, t token) error {
	switch t.kind {
	case commentToken:
		c.remark(t)
	case numberToken:
		c.numbering.pending = t
	case variationToken:
		r.readVariation(c, t)
	case moveToken, wordToken:
		return r.playInVariation(parent, c, t)
	case timeToken:
		r.noteOnce(t.line, fault("skipped_times"))
	case asideToken, resultToken, tagToken:
		r.skip(t)
	}
	return nil
}

func (r *reader) playInVariation(parent, c *course, t token) error {
	m, err := ParseMove(t.value)
	switch number := c.numbering.pending; {
	case err != nil:
		return err
	case len(c.moves) == 0 && number.text != "" && !parent.numbersLastMove(number):
		return fault("record_variation_number")
	case r.variationMoves == MaxVariationMoves:
		return fault("record_variation_moves", "max", MaxVariationMoves)
	}
	if err := c.play(m); err != nil {
		return err
	}
	r.variationMoves++
	return nil
}

// closings finds the parenthesis that closes each one of a text, by their
// offsets. Those in a comment don't count, unless the text balances only with them.
func closings(text string) map[int]int {
	closing := map[int]int{}
	for _, heedComments := range []bool{false, true} {
		var open []int
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '(':
				open = append(open, i)
			case c == ')' && len(open) > 0:
				closing[open[len(open)-1]], open = i, open[:len(open)-1]
			case c == '{' && heedComments:
				if length := strings.IndexAny(text[i+1:], "{}") + 1; text[i+length] == '}' {
					i += length
				}
			}
		}
	}
	return closing
}
