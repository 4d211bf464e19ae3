package game

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	tagToken tokenKind = iota
	commentToken
	numberToken
	resultToken
	moveToken      // has the shape of a move, though perhaps a cell that doesn't exist
	wordToken      // prose, or a move that is badly mistyped
	variationToken // whatever stands in parentheses
	asideToken     // a comment to the end of its line
	timeToken
	starToken // the result *, which unlike the others may be a mere ornament
)

// token is a part of a record's text.
type token struct {
	kind tokenKind
	line int
	// text is what was written, and value what it comes to: the value of a
	// tag, or a move without spaces and hyphens.
	text, value string
	// dots marks a number that is written for the rhinos, as in "3...".
	dots bool
	// listed marks a number that is set out as a move's: it starts its line, or a dot or bracket follows it.
	listed bool
}

// scanner cuts a record into tokens. It knows notation, but not the rules.
type scanner struct {
	text     string
	closings map[int]int
	tokens   []token
	line     int
	tags     int
	moved    bool
	// lineEnd is the offset at which the line ends, and resume the one after
	// the last comment or variation, which may go on over line ends.
	lineEnd, resume int
}

// scan takes a record, or the inside of a variation that starts on some line of it.
func scan(text string, firstLine int) ([]token, error) {
	s := scanner{text: text, closings: closings(text), line: firstLine - 1, lineEnd: -1}
	for line := range strings.SplitSeq(text, "\n") {
		s.line++
		s.lineEnd += 1 + len(line)
		if err := s.scanLine(line); err != nil {
			return nil, located(err, "at_line", "line", s.line)
		}
	}
	return s.tokens, nil
}

// special finds where notation stops: at a tag, a comment, or a semicolon, which may be either.
var special = regexp.MustCompile(`\[` + blank + `*\pL|[{(;]|(?:^|` + blank + `)(?://|%|#(?:\D|$))`)

func (s *scanner) scanLine(rest string) error {
	if found := bareTag.FindStringSubmatch(rest); s.unread(rest) == rest && found != nil && !startsWithMove(found[2]) {
		s.add(token{kind: tagToken, text: found[1], value: found[2]})
		return nil
	}
	for rest = s.unread(rest); rest != ""; rest = s.unread(rest) {
		at := special.FindStringIndex(rest)
		if at == nil {
			s.scanNotation(rest)
			if strings.HasSuffix(" "+strings.TrimSpace(plain(rest)), " *") {
				s.add(token{kind: starToken})
			}
			break
		}
		s.scanNotation(rest[:at[0]])
		rest = rest[at[0]:]
		var err error
		switch mark := rest[0]; {
		case mark == '{':
			err = s.scanComment(s.lineEnd - len(rest))
		case mark == '(':
			err = s.scanVariation(s.lineEnd - len(rest))
		case mark == ';' && separates(rest[1:]), mark == '[' && startsWithMove(rest[1:]):
			rest = rest[1:]
		case mark == '[':
			rest, err = s.scanTag(rest)
		default:
			s.scanAside(rest)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unread is what no comment or variation has taken of the rest of the line.
func (s *scanner) unread(rest string) string {
	return rest[len(rest)-min(len(rest), max(s.lineEnd-s.resume, 0)):]
}

func (s *scanner) scanTag(text string) (rest string, err error) {
	if s.tags++; s.tags > maxTags {
		return "", fault("record_tags", "max", maxTags)
	}
	name, value, rest, err := cutTag(text)
	s.add(token{kind: tagToken, text: name, value: value})
	return rest, err
}

func (s *scanner) scanComment(open int) error {
	remark, _, closed := strings.Cut(s.text[open+1:], "}")
	if !closed {
		return fault("record_comment", "mark", "{")
	}
	s.add(token{kind: commentToken, value: strings.Join(strings.Fields(oneLine(remark)), " ")})
	s.resume = open + len(remark) + 2
	return nil
}

// inPreamble reports whether the line being read has begun with prose, above the first move.
func (s *scanner) inPreamble() bool {
	last := len(s.tokens) - 1
	return !s.moved && last >= 0 && s.tokens[last].line == s.line && s.tokens[last].kind == wordToken
}

var smileyEyes = regexp.MustCompile(`[:;=]['’-]?\({0,4}$`)

func (s *scanner) scanVariation(open int) error {
	end, closed := s.closings[open]
	// A frown above the game opens nothing, even if a smile follows below it.
	frown := (!closed || !s.moved && end > s.lineEnd) && smileyEyes.MatchString(s.text[max(open-8, 0):open])
	// Nor does a bracket that a line of chat leaves open.
	if frown || !closed && s.inPreamble() && !startsWithMove(s.text[open+1:s.lineEnd]) {
		s.resume = open + 1
		return nil
	}
	if !closed {
		return fault("record_comment", "mark", "(")
	}
	t := token{kind: variationToken, text: s.text[open : end+1], value: s.text[open+1 : end]}
	if t.value != "" && timeShape.FindString(t.value) == t.value {
		t.kind = timeToken
	}
	s.add(t)
	s.resume = end + 1
	return nil
}

// slippedEntry is an entry with a neighbour of @ in its place, which would hide the rest of its line.
var slippedEntry = regexp.MustCompile(`(?i)^([#%][a-e][1-5][nesw]x?)\b`)

func (s *scanner) scanAside(text string) {
	if slip := slippedEntry.FindString(strings.TrimSpace(plain(text))); slip != "" {
		s.add(token{kind: moveToken, text: slip, value: slip})
	} else {
		s.add(token{kind: asideToken, text: text})
	}
}

var (
	moveShape = regexp.MustCompile(`(?i)^(@[a-z]\d+[nesw]x?|[a-z]\d+([a-z]\d+[nesw]|[nesw]|x|@))$`)
	moveStart = regexp.MustCompile(`(?i)^[^\pL@]*(@ ?[a-z]\d|[a-z]\d+[ ->]*([a-z]\d|[neswx]\b|@))`)
	// timeShape is a clock's reading or a time taken, such as 1:05, 0:04.5 or 12s.
	timeShape = regexp.MustCompile(`^(\d{1,3}(:\d\d){1,2}([.,]\d+)?|(\d+m)?\d+([.,]\d+)?(s| ?secs?| ?min))\b`)
	// listMark follows the number of a move, as in "3." or "3)", but not "3.5".
	listMark = regexp.MustCompile(`^ ?[.):](\D|$)`)
	// fillers may stand among the moves, and say nothing that the moves don't.
	fillers = []string{"move", "moves", "turn", "mossa", "mosse", "coup", "coups", "resigns", "st", "nd", "rd", "th"}
)

// glance is as much of a text as it takes to see how it starts. The bound
// keeps a long line of separators from costing the square of its length.
func glance(text string) string {
	start := text[:min(len(text), 48)]
	if end := strings.IndexAny(start, "{[;"); end >= 0 {
		start = start[:end]
	}
	return plain(start)
}

func startsWithMove(text string) bool { return moveStart.MatchString(glance(text)) }

// separates reports whether a semicolon before text stands between moves. Otherwise it starts a comment.
func separates(text string) bool {
	return !strings.ContainsFunc(glance(text), unicode.IsLetter) || startsWithMove(text)
}

func inWord(c rune) bool  { return c == '@' || c == '½' || unicode.IsLetter(c) || isDigit(c) }
func isDigit(c rune) bool { return c >= '0' && c <= '9' }

// cutWord splits a text that starts with a word.
func cutWord(text string, in func(rune) bool) (word, rest string) {
	rest = strings.TrimLeftFunc(text, in)
	return text[:len(text)-len(rest)], rest
}

// scanNotation reads numbers, moves, results and words. Any other character only separates them.
func (s *scanner) scanNotation(text string) {
	for rest := plain(text); ; {
		var gap string
		if gap, rest = cutWord(rest, func(c rune) bool { return !inWord(c) }); rest == "" {
			return
		}
		if time := timeShape.FindString(rest); time != "" {
			s.add(token{kind: timeToken, text: time})
			rest = rest[len(time):]
		} else if _, length := cutResult(rest); length > 0 {
			s.add(token{kind: resultToken, text: rest[:length]})
			rest = rest[length:]
		} else if number, after := cutWord(rest, isDigit); number != "" {
			// $1 and the like are annotation marks.
			if !strings.HasSuffix(gap, "$") {
				s.addNumber(number, glance(after))
			}
			rest = after
		} else {
			rest = s.scanWord(rest)
		}
	}
}

func (s *scanner) addNumber(number, after string) {
	first := len(s.tokens) == 0 || s.tokens[len(s.tokens)-1].line != s.line
	s.add(token{
		kind: numberToken, text: number,
		dots:   strings.HasPrefix(strings.Replace(after, " ", "", 1), ".."),
		listed: first || listMark.MatchString(after),
	})
}

// scanWord reads a move, which may be typed in parts as "b1-b2 N", or else one word.
func (s *scanner) scanWord(text string) (rest string) {
	const mostParts = 4
	var move token
	joined, next := "", text
	for range mostParts {
		part, after := cutWord(next, inWord)
		if joined += part; len(joined) > longestMove {
			break
		}
		if part != "" && moveShape.MatchString(joined) {
			move, rest = token{kind: moveToken, text: text[:len(text)-len(after)], value: joined}, after
		}
		next = strings.TrimLeft(after, " ->→")
	}
	if move.value != "" {
		s.add(move)
		return rest
	}
	word, rest := cutWord(text, inWord)
	label := strings.HasPrefix(strings.TrimLeft(rest, " "), ":") && !strings.ContainsAny(word, "@0123456789")
	if !label && !slices.Contains(fillers, strings.ToLower(word)) {
		s.add(token{kind: wordToken, text: word, value: word})
	}
	return rest
}

func (s *scanner) add(t token) {
	t.line, s.moved = s.line, s.moved || t.kind == moveToken
	s.tokens = append(s.tokens, t)
}
