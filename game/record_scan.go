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
	moveToken // has the shape of a move, though perhaps a cell that doesn't exist
	wordToken // prose, or a move that is badly mistyped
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
}

// scanner cuts a record into tokens. It knows notation, but not the rules.
type scanner struct {
	tokens []token
	line   int
	tags   int
	// An open comment goes on over line ends, until its brackets balance.
	open   rune
	depth  int
	opened int // the line
	remark strings.Builder
}

func scan(text string) ([]token, error) {
	var s scanner
	for line := range strings.SplitSeq(text, "\n") {
		s.line++
		if err := s.scanLine(line); err != nil {
			return nil, located(err, "at_line", "line", s.line)
		}
	}
	if s.depth > 0 {
		return nil, located(fault("record_comment", "mark", string(s.open)), "at_line", "line", s.opened)
	}
	return s.tokens, nil
}

// special finds where notation stops: at a tag, a comment, or a semicolon, which may be either.
var special = regexp.MustCompile(`\[` + blank + `*\pL|[{(;]|(?:^|` + blank + `)(?://|%|#(?:\D|$))`)

func (s *scanner) scanLine(rest string) error {
	if found := bareTag.FindStringSubmatch(rest); s.depth == 0 && found != nil && !startsWithMove(found[2]) {
		s.add(token{kind: tagToken, text: found[1], value: found[2]})
		return nil
	}
	for rest = s.scanComment(rest); rest != ""; rest = s.scanComment(rest) {
		at := special.FindStringIndex(rest)
		if at == nil {
			s.scanNotation(rest)
			break
		}
		s.scanNotation(rest[:at[0]])
		rest = rest[at[0]:]
		switch mark := rest[0]; {
		case mark == '{' || mark == '(':
			s.open, s.depth, s.opened, rest = rune(mark), 1, s.line, rest[1:]
		case mark == ';' && separates(rest[1:]), mark == '[' && startsWithMove(rest[1:]):
			rest = rest[1:]
		case mark == '[':
			if s.tags++; s.tags > maxTags {
				return fault("record_tags", "max", maxTags)
			}
			name, value, after, err := cutTag(rest)
			if err != nil {
				return err
			}
			s.add(token{kind: tagToken, text: name, value: value})
			rest = after
		default:
			return nil // a comment to the end of the line
		}
	}
	return nil
}

// scanComment reads on in an open comment, and returns what follows it. Braces
// hold a remark, which is kept. Parentheses nest and hold a variation, which is not.
func (s *scanner) scanComment(text string) string {
	if s.depth == 0 {
		return text
	}
	if s.open == '{' {
		remark, rest, closed := strings.Cut(text, "}")
		s.remark.WriteString(remark + " ")
		if closed {
			s.add(token{kind: commentToken, value: strings.Join(strings.Fields(oneLine(s.remark.String())), " ")})
			s.remark.Reset()
			s.depth = 0
		}
		return rest
	}
	for i, c := range text {
		switch c {
		case '(':
			s.depth++
		case ')':
			if s.depth--; s.depth == 0 {
				return text[i+1:]
			}
		}
	}
	return ""
}

var (
	moveShape = regexp.MustCompile(`(?i)^(@[a-z]\d+[nesw]x?|[a-z]\d+([a-z]\d+[nesw]|[nesw]|x|@))$`)
	moveStart = regexp.MustCompile(`(?i)^[^\pL@]*(@ ?[a-z]\d|[a-z]\d+[ ->]*([a-z]\d|[neswx]\b|@))`)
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
		if _, length := cutResult(rest); length > 0 {
			s.add(token{kind: resultToken, text: rest[:length]})
			rest = rest[length:]
		} else if number, after := cutWord(rest, isDigit); number != "" {
			// $1 and the like are annotation marks.
			if !strings.HasSuffix(gap, "$") {
				s.add(token{kind: numberToken, text: number, dots: strings.HasPrefix(strings.Replace(glance(after), " ", "", 1), "..")})
			}
			rest = after
		} else {
			rest = s.scanWord(rest)
		}
	}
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
	t.line = s.line
	s.tokens = append(s.tokens, t)
}
