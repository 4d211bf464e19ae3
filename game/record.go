package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Result is how a game ended, as a record writes it.
type Result uint8

// The results.
const (
	Unfinished   Result = iota // *
	ElephantsWin               // 1-0
	RhinosWin                  // 0-1
	Drawn                      // 1/2-1/2
)

// WinFor is the result in which side wins.
func WinFor(side Side) Result { return ElephantsWin + Result(side&1) }

// String is "*", "1-0", "0-1" or "1/2-1/2".
func (r Result) String() string { return [...]string{"*", "1-0", "0-1", "1/2-1/2"}[r&3] }

// MarshalText writes r as String does.
func (r Result) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a result as String writes it.
func (r *Result) UnmarshalText(text []byte) error {
	for result := range Drawn + 1 {
		if result.String() == string(text) {
			*r = result
			return nil
		}
	}
	return fault("record_result", "text", excerpt(string(text)))
}

// Record is a game as a .siam file holds it.
type Record struct {
	// Elephants and Rhinos are the players' names.
	Elephants, Rhinos string
	// Date is free text, by custom such as "2026-12-25".
	Date string
	// Tags holds any other tags, such as Event, by their names.
	Tags  map[string]string
	Rules Rules
	// Start is the first position. The zero Position stands for the usual one.
	Start Position
	Moves []Move
	// Comments holds the remarks, by the number of moves that come before them.
	Comments map[int]string
	Result   Result
	// Variations holds other lines of play, in the order in which they are written.
	Variations []Variation
}

// Positions plays the moves, and returns the first position and the one after
// each move. A record from ReadRecord gives no error.
func (r Record) Positions() ([]Position, Outcome, error) {
	p := cmp.Or(r.Start, Start())
	if err := r.Rules.CheckStart(p); err != nil {
		return nil, Outcome{}, err
	}
	positions := append(make([]Position, 0, len(r.Moves)+1), p)
	var outcome Outcome
	for i, m := range r.Moves {
		var err error
		if p, outcome, err = r.Rules.playOn(p, outcome, m); err != nil {
			return nil, Outcome{}, located(err, "at_ply", "ply", i+1, "move", m)
		}
		positions = append(positions, p)
	}
	return positions, outcome, nil
}

// playOn is Play for a game that may be over already.
func (r Rules) playOn(p Position, last Outcome, m Move) (Position, Outcome, error) {
	if last.Over {
		return p, last, fault("game_over")
	}
	return r.Play(p, m)
}

// String is the text of a .siam file.
func (r Record) String() string {
	var text strings.Builder
	tag := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "[%s \"%s\"]\n", name, tagEscapes.Replace(oneLine(value)))
		}
	}
	tag("Elephants", r.Elephants)
	tag("Rhinos", r.Rhinos)
	tag("Date", r.Date)
	for _, name := range slices.Sorted(maps.Keys(r.Tags)) {
		if tagName.MatchString(name) && !knownTag(name) {
			tag(name, r.Tags[name])
		}
	}
	tag("Rules", r.Rules.String())
	if start := cmp.Or(r.Start, Start()); start != Start() {
		tag("Position", start.String())
	}
	tag("Result", r.Result.String())
	moves := Variation{Moves: r.Moves, Comments: r.Comments, Variations: r.Variations}.appendText(nil, firstCount(r.Start))
	return text.String() + "\n" + wrap(append(moves, r.Result.String()))
}

var (
	tagEscapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	commentEscapes = strings.NewReplacer("{", "(", "}", ")")
)

// appendText adds the numbered moves, comments and variations, in pieces that
// stay on one line. The numbering counts first half-moves before the first move.
func (v Variation) appendText(pieces []string, first int) []string {
	comment := func(after int) {
		if remark := v.Comments[after]; remark != "" {
			pieces = append(pieces, "{"+commentEscapes.Replace(oneLine(remark))+"}")
		}
	}
	comment(0)
	interrupted := true
	for i, m := range v.Moves {
		switch ply := first + i; {
		case ply%2 == 0:
			pieces = append(pieces, fmt.Sprintf("%d. %s", ply/2+1, m))
		case interrupted:
			pieces = append(pieces, fmt.Sprintf("%d... %s", ply/2+1, m))
		default:
			pieces = append(pieces, m.String())
		}
		comment(i + 1)
		interrupted = false
		for _, other := range v.Variations {
			if start := len(pieces); other.After == i && len(other.Moves) > 0 {
				pieces, interrupted = other.appendText(pieces, first+i), true
				pieces[start] = "(" + pieces[start]
				pieces[len(pieces)-1] += ")"
			}
		}
	}
	return pieces
}

func wrap(pieces []string) string {
	const width = 79
	var text strings.Builder
	column := 0
	for _, piece := range pieces {
		if column > 0 && column+1+len(piece) > width {
			text.WriteByte('\n')
			column = 0
		} else if column > 0 {
			text.WriteByte(' ')
			column++
		}
		text.WriteString(piece)
		column += len(piece)
	}
	return text.String() + "\n"
}

// oneLine turns line ends and other control characters into spaces.
func oneLine(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || c == '\u2028' || c == '\u2029' {
			return ' '
		}
		return c
	}, text)
}
