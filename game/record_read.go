package game

import (
	"cmp"
	"fmt"
	"io"
	"slices"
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
	record, _, err := ReadRecordWithNotes(source)
	return record, err
}

// ReadRecordWithNotes is ReadRecord, and also lists what it skipped: prose,
// times, and the part of a variation that is illegal or past the limits.
func ReadRecordWithNotes(source io.Reader) (Record, []*Fault, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxRecordBytes+1))
	if err != nil {
		return Record{}, nil, fmt.Errorf("reading the record: %w", err)
	}
	if len(data) > MaxRecordBytes {
		return Record{}, nil, fault("record_size", "max", MaxRecordBytes>>10)
	}
	text, err := decodeText(data)
	if err != nil {
		return Record{}, nil, err
	}
	tokens, err := scan(text, 1)
	if err != nil {
		return Record{}, nil, err
	}
	r := reader{lines: strings.Split(text, "\n")}
	if err := r.read(tokens); err != nil {
		return Record{}, nil, err
	}
	return r.record, r.notes, nil
}

// reader plays the tokens of a record.
type reader struct {
	lines  []string
	record Record
	notes  []*Fault
	// tags holds each tag by its name in lower case.
	tags     map[string]token
	game     course
	sequence sequence
	// lastLine is that of the last move.
	lastLine int
	// ended is set once a result has followed the moves, and starred while a * does.
	ended, starred bool
	variationMoves int
}

func (r *reader) read(tokens []token) error {
	if err := r.readTags(tokens); err != nil {
		return err
	}
	r.game = newCourse(r.record.Rules, r.record.Start, 0, firstCount(r.record.Start))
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
	if len(r.tags) == 0 && len(r.game.moves) == 0 {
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
	// Numbers that keep jumping count single moves. One jump may as well be a lost pair.
	if r.sequence.jumps == 1 {
		r.note(r.sequence.doubt)
	}
	r.record.Moves, r.record.Comments, r.record.Variations = r.game.moves, r.game.comments(), r.game.variations
	return r.checkTermination()
}

// checkTermination holds the stated cause of the result against the moves.
func (r *reader) checkTermination() error {
	tag := r.tags["termination"]
	cause, fell := strings.ToLower(bare(tag.value)), r.game.outcome.Over
	switch {
	case cause == "rock" && !fell:
		return fault("record_no_rock", "line", max(r.lastLine, tag.line))
	case fell && slices.Contains([]string{"resign", "time", "agreed", "abandoned", "repetition"}, cause),
		cause == "length" && r.record.Result != Drawn,
		cause == "agreed" && r.record.Result != Drawn && r.record.Result != Unfinished,
		cause == "resign" && r.record.Result == Drawn:
		r.note(located(fault("skipped_termination", "text", cause), "at_line", "line", tag.line))
	}
	return nil
}

// readTags comes before the moves, so a tag counts wherever it stands.
func (r *reader) readTags(tokens []token) error {
	r.tags = map[string]token{}
	moved, lastMove := false, -1
	for i, t := range tokens {
		if t.kind == moveToken {
			lastMove = i
		}
	}
	for i, t := range tokens {
		moved = moved || t.kind == moveToken
		if t.kind != tagToken {
			continue
		}
		var err error
		name := strings.ToLower(t.text)
		switch earlier, repeated := r.tags[name]; {
		case moved && (repeated && name != "result" || i < lastMove && headsGame(name)):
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
	for _, t := range tokens {
		if t.kind == tagToken && !knownTag(t.text) && r.record.givesOtherRules(t.text, t.value) {
			return located(fault("record_tag_name", "name", excerpt(t.text), "meant", "Rules"), "at_line", "line", t.line)
		}
	}
	r.record.Start = cmp.Or(r.record.Start, Start())
	if err := r.record.Rules.CheckStart(r.record.Start); err != nil {
		return located(err, "at_line", "line", max(r.tags["rules"].line, r.tags["position"].line))
	}
	return nil
}

func (r *reader) over() bool { return r.ended || r.game.outcome.Over }

func (r *reader) readLine(line []token) error {
	// Prose is a title before the game, or a footer after it. Among the moves
	// it may be a move that was badly mistyped, so there it is refused.
	if (len(r.game.moves) == 0 || r.over() || r.starred) && isProse(line) {
		whole := token{line: line[0].line, text: r.lines[line[0].line-1]}
		r.skip(whole)
		return r.checkSkipped(whole)
	}
	for _, t := range line {
		if err := r.readToken(t); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readToken(t token) (err error) {
	switch t.kind {
	case commentToken:
		if r.game.remark(t); strings.Contains(t.value, "{") {
			r.note(located(fault("skipped_brace"), "at_line", "line", t.line))
		}
		if len(r.game.moves) == 0 && onlyGivesRules(t.value) {
			return r.checkSkipped(token{line: t.line, text: t.value})
		}
	case variationToken:
		if !r.readVariation(&r.game, t) {
			return r.checkSkipped(t)
		}
	case asideToken:
		r.skip(t)
		return r.checkSkipped(t)
	case timeToken:
		r.noteOnce(t.line, fault("skipped_times"))
	case numberToken:
		r.game.numbering.pending = t
	case starToken:
		r.starred = len(r.game.moves) > 0
	case resultToken:
		result, _ := cutResult(t.text)
		r.ended = len(r.game.moves) > 0
		err = r.declare(result)
	case moveToken, wordToken:
		return r.readMove(t)
	}
	return atMove(t, err)
}

func atMove(t token, err error) error {
	if err == nil {
		return nil
	}
	return located(err, "at_move", "line", t.line, "move", excerpt(t.text))
}

func (r *reader) readMove(t token) error {
	m, err := ParseMove(t.value)
	number := r.game.numbering.pending
	switch {
	case err != nil && r.over() && !mistypedMove.MatchString(t.text) && t.kind == wordToken:
		r.skip(t) // such as "1-0 on time"
		return nil
	case err != nil:
		return atMove(t, err)
	case r.over() && number.text == "1":
		return atMove(t, fault("record_second_game"))
	case r.over():
		return atMove(t, fault("game_over"))
	case r.starred && (number.text == "" || number.text == "1" && !number.dots):
		return located(fault("record_second_game"), "at_line", "line", t.line)
	case len(r.game.moves) == MaxRecordMoves:
		return atMove(t, fault("record_moves", "max", MaxRecordMoves))
	}
	// A number on a line of its own may as well be a year.
	if number.listed && (number.line == t.line || r.sequence.last != 0 || number.text == "1") {
		if err := r.checkNumber(number); err != nil {
			return err
		}
	}
	if err := r.game.play(m); err != nil {
		return atMove(t, err)
	}
	r.lastLine, r.starred = t.line, false
	if !r.game.outcome.Over {
		return nil
	}
	stated := r.record.Result
	r.record.Result = WinFor(r.game.outcome.Winner)
	return atMove(t, r.declare(stated))
}

// declare takes a result that the record states, unless it is at odds with what is known.
func (r *reader) declare(result Result) error {
	switch known := r.record.Result; {
	case result == Unfinished || result == known:
	case r.game.outcome.Over:
		return fault("record_result_moves", "result", known, "stated", result)
	case known != Unfinished:
		return fault("record_result_twice", "result", known, "stated", result)
	default:
		r.record.Result = result
	}
	return nil
}
