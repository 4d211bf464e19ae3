package game

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The limits of ReadRecord.
const (
	MaxRecordBytes = 256 << 10
	MaxRecordMoves = 2000
)

// ReadRecord reads one game, and checks its moves against its rules. It takes
// a record as people save and type it: in UTF-8, UTF-16 or Windows-1252, with
// a title, and with any numbering, separators and letter case. A *Fault names
// the line and the move. Start is always set, and so is Result when a rock fell.
func ReadRecord(source io.Reader) (Record, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxRecordBytes+1))
	if err != nil {
		return Record{}, fmt.Errorf("reading the record: %w", err)
	}
	if len(data) > MaxRecordBytes {
		return Record{}, fault("record_size", "max", MaxRecordBytes>>10)
	}
	text, err := decodeText(data)
	if err != nil {
		return Record{}, err
	}
	tokens, err := scan(text)
	if err != nil {
		return Record{}, err
	}
	var r reader
	if err := r.read(tokens); err != nil {
		return Record{}, err
	}
	return r.record, nil
}

// reader plays the tokens of a record.
type reader struct {
	record Record
	// tags holds each tag by its name in lower case.
	tags     map[string]token
	position Position
	outcome  Outcome
	// ended is set once a result has followed the moves.
	ended     bool
	numbering numbering
	remarks   map[int][]string
}

func (r *reader) read(tokens []token) error {
	if err := r.readTags(tokens); err != nil {
		return err
	}
	r.position, r.remarks = r.record.Start, map[int][]string{}
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t token) bool { return t.line != tokens[0].line })
		if end < 0 {
			end = len(tokens)
		}
		if err := r.readLine(tokens[:end]); err != nil {
			return err
		}
		tokens = tokens[end:]
	}
	if len(r.tags) == 0 && len(r.record.Moves) == 0 {
		return fault("record_empty")
	}
	if tag, ok := r.tags["result"]; ok {
		result, err := parseResultTag(tag.value)
		if err == nil {
			err = r.declare(result)
		}
		if err != nil {
			return located(err, "at_line", "line", tag.line)
		}
	}
	for after, remarks := range r.remarks {
		if r.record.Comments == nil {
			r.record.Comments = map[int]string{}
		}
		r.record.Comments[after] = strings.Join(remarks, " ")
	}
	return nil
}

// readTags comes before the moves, so a tag counts wherever it stands.
func (r *reader) readTags(tokens []token) error {
	r.tags = map[string]token{}
	moved := false
	for _, t := range tokens {
		moved = moved || t.kind == moveToken
		if t.kind != tagToken {
			continue
		}
		var err error
		name := strings.ToLower(t.text)
		switch earlier, repeated := r.tags[name]; {
		case repeated && moved && name != "result":
			err = fault("record_second_game")
		case repeated && earlier.value != t.value && knownTag(name):
			err = fault("record_tag_twice", "name", t.text, "line", earlier.line)
		case name != "result":
			err = r.record.setTag(t.text, t.value)
		}
		if err != nil {
			return located(err, "at_line", "line", t.line)
		}
		r.tags[name] = t
	}
	if tag := r.tags["position"]; r.record.Start == (Position{}) && strings.Contains(tag.value, "/") {
		return located(fault("position_rocks", "n", 0), "at_line", "line", tag.line)
	}
	r.record.Start = cmp.Or(r.record.Start, Start())
	if err := r.record.Rules.CheckStart(r.record.Start); err != nil {
		return located(err, "at_line", "line", max(r.tags["rules"].line, r.tags["position"].line))
	}
	return nil
}

// mistypedMove tells a word that was meant as a move from prose.
var mistypedMove = regexp.MustCompile(`(?i)^(@[a-z]?\d+[a-z]{0,2}|@[a-z]{1,2}\d?|[a-e]\d[a-z]\d[a-z]?|[a-e]\d[a-z@]{1,2})$`)

// isProse reports whether a line has words and nothing like a move.
func isProse(line []token) bool {
	words := 0
	for _, t := range line {
		if t.kind == moveToken || t.kind == wordToken && mistypedMove.MatchString(t.text) {
			return false
		}
		if t.kind == wordToken {
			words++
		}
	}
	return words > 0
}

func (r *reader) readLine(line []token) error {
	// Prose is a title before the game, or a footer after it. Among the moves
	// it may be a move that was badly mistyped, so there it is refused.
	if (len(r.record.Moves) == 0 || r.ended || r.outcome.Over) && isProse(line) {
		return nil
	}
	for _, t := range line {
		var err error
		switch t.kind {
		case commentToken:
			if t.value != "" {
				r.remarks[len(r.record.Moves)] = append(r.remarks[len(r.record.Moves)], t.value)
			}
		case numberToken:
			r.numbering.note(t)
		case resultToken:
			result, _ := cutResult(t.text)
			r.ended = len(r.record.Moves) > 0
			err = r.declare(result)
		case moveToken, wordToken:
			err = r.play(t)
		}
		if err != nil {
			return located(err, "at_move", "line", t.line, "move", excerpt(t.text))
		}
	}
	return nil
}

func (r *reader) play(t token) error {
	m, err := ParseMove(t.value)
	over := r.ended || r.outcome.Over
	switch {
	case err != nil && over && !mistypedMove.MatchString(t.text) && t.kind == wordToken:
		return nil // such as "1-0 on time"
	case err != nil:
		return err
	case over && r.numbering.pending == 1:
		return fault("record_second_game")
	case over:
		return fault("game_over")
	case len(r.record.Moves) == MaxRecordMoves:
		return fault("record_moves", "max", MaxRecordMoves)
	}
	if err := r.numbering.check(len(r.record.Moves), r.record.Start); err != nil {
		return err
	}
	if r.position, r.outcome, err = r.record.Rules.Play(r.position, m); err != nil {
		return err
	}
	r.record.Moves = append(r.record.Moves, m)
	if !r.outcome.Over {
		return nil
	}
	stated := r.record.Result
	r.record.Result = WinFor(r.outcome.Winner)
	return r.declare(stated)
}

// declare takes a result that the record states, unless it is at odds with what is known.
func (r *reader) declare(result Result) error {
	switch known := r.record.Result; {
	case result == Unfinished || result == known:
	case r.outcome.Over:
		return fault("record_result_moves", "result", known, "stated", result)
	case known != Unfinished:
		return fault("record_result_twice", "result", known, "stated", result)
	default:
		r.record.Result = result
	}
	return nil
}

// numbering watches the move numbers for a move that was left out, which would
// hand every later move to the wrong side. Numbers may count pairs of moves or
// single moves, and their values hardly matter: editors renumber lists.
type numbering struct {
	// pending is the number that waits for its move, or 0.
	pending int
	// last is the newest number that had a move, and lastIndex that move's.
	last, lastIndex      int
	notPairs, notSingles bool
}

func (n *numbering) note(t token) {
	if n.pending, _ = strconv.Atoi(t.text); t.dots {
		n.pending = 0
	}
}

func (n *numbering) check(index int, start Position) error {
	number := n.pending
	if n.pending = 0; number == 0 {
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
