package game

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// maxNotes bounds the list of what was skipped.
const maxNotes = 50

func (r *reader) note(f *Fault) {
	switch {
	case len(r.notes) < maxNotes:
		r.notes = append(r.notes, f)
	case len(r.notes) == maxNotes:
		r.notes = append(r.notes, fault("skipped_more", "max", maxNotes))
	}
}

// noteOnce is for a habit, which would otherwise be noted at every move.
func (r *reader) noteOnce(line int, f *Fault) {
	if !slices.ContainsFunc(r.notes, func(noted *Fault) bool { return noted.Cause != nil && noted.Cause.Code == f.Code }) {
		r.note(located(f, "at_line", "line", line))
	}
}

// skip notes a token's text as no part of the game.
func (r *reader) skip(t token) {
	r.note(located(fault("skipped_text", "text", excerpt(strings.TrimSpace(oneLine(t.text)))), "at_line", "line", t.line))
}

func hasMove(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == moveToken })
}

var (
	// mistypedMove tells a word that was meant as a move from prose.
	mistypedMove = regexp.MustCompile(`(?i)^(@[a-z]?\d+[a-z]{0,2}|@[a-z]{1,2}\d|[a-e]\d[a-z]\d[a-z]?|[a-e]\d[a-z@]{1,2})$`)
	// likeEntry may be a mistyped entry, or somebody's name in a chat.
	likeEntry = regexp.MustCompile(`(?i)^@([a-z]|[a-z]{2}[nesw]x?)$`)
)

// isProse reports whether a line has words and nothing like a move.
func isProse(line []token) bool {
	words, entries := 0, 0
	for _, t := range line {
		if t.kind == moveToken || t.kind == wordToken && mistypedMove.MatchString(t.text) {
			return false
		}
		if t.kind == wordToken {
			words++
		}
		if t.kind == wordToken && likeEntry.MatchString(t.text) {
			entries++
		}
	}
	return words > entries
}

var (
	// rulesLabel is a word for rules or a variant, in the site's languages and their neighbours.
	rulesLabel = regexp.MustCompile(`(?i)^(rules?|rule_?set|variant[sei]?|variante[sn]|r[eè]gles?|regol[ae]|regeln?|reglas?|regras?|regels?|regler|zasady|правила|вариант|规则|ルール)$`)
	// nameLabel is a label whose value is a name, which may happen to be that of some rules.
	nameLabel = regexp.MustCompile(`(?i)^(event|site|round|title|club|team|annotator|[eé]v[eéè]nement|evento|tournament|tournoi|torneo|titre|titolo)$`)
	// labelled is a line that gives a value under a short label.
	labelled     = regexp.MustCompile(`^[^\pL]*(\pL[\pL ]{0,30}?)[ *_]*[:=` + openers + `](.*)$`)
	positionLike = regexp.MustCompile(`([.oNESWnesw]{5}/){4}[.oNESWnesw]{5}`)
	ruleWord     = regexp.MustCompile(`(?i)\b(oneExit|entryPush|blocked ?= ?[a-e][1-5])\b`)
)

// shownPresets gives the presets by the names under which the site shows them.
var shownPresets = map[string]string{
	"croix": "crosses", "croci": "crosses", "murs": "walls", "muri": "walls",
	"boxed game": "boxed", "jeu en boîte": "boxed", "gioco in scatola": "boxed",
}

// bare is a value without the quotes and punctuation around it.
func bare(value string) string {
	return strings.TrimFunc(plain(value), func(c rune) bool { return !unicode.IsLetter(c) && !isDigit(c) })
}

// inForce reports whether the rules that a text names are among the record's.
func (r Record) inForce(named string) bool {
	all, err := ParseRules(r.Rules.String() + " " + named)
	return err == nil && all == r.Rules
}

// givesOtherRules reports whether a value, under a label that isn't Rules, asks for rules that the record lacks.
func (r Record) givesOtherRules(label, value string) bool {
	if value = bare(value); strings.EqualFold(label, "blocked") {
		value = "blocked=" + strings.ReplaceAll(value, " ", "")
	}
	value = cmp.Or(shownPresets[strings.ToLower(value)], value)
	if nameLabel.MatchString(label) || r.inForce(value) || strings.EqualFold(value, "siam") {
		return false
	}
	_, err := ParseRules(value)
	return err == nil || rulesLabel.MatchString(label) && r.Rules == Rules{}
}

// onlyGivesRules reports whether a comment is nothing but a label for rules, and rules.
func onlyGivesRules(comment string) bool {
	found := labelled.FindStringSubmatch(plain(comment))
	return found != nil && rulesLabel.MatchString(found[1]) && Record{}.givesOtherRules("", found[2])
}

// checkSkipped refuses a text that gives rules or a position, since skipping it would replay a different game.
func (r *reader) checkSkipped(t token) error {
	text, meant := plain(t.text), ""
	label, value, _ := strings.Cut(bare(text), " ")
	if found := labelled.FindStringSubmatch(text); found != nil {
		label, value = found[1], found[2]
	} else if !rulesLabel.MatchString(label) || strings.Count(value, " ") > 1 {
		label, value = "", text
	}
	// Among the moves and after them, a remark may well speak of other rules and positions.
	early := len(r.game.moves) == 0
	switch {
	case early && r.record.givesOtherRules(label, value),
		label != "" && !nameLabel.MatchString(label) && r.record.givesOtherRules("", value),
		early && slices.ContainsFunc(ruleWord.FindAllString(text, 8), func(word string) bool { return !r.record.inForce(word) }):
		meant = "Rules"
	case early && r.record.Start == Start() && !strings.HasPrefix(Start().String(), positionLike.FindString(t.text)):
		meant = "Position"
	default:
		return nil
	}
	return located(fault("record_untagged", "text", excerpt(strings.TrimSpace(text)), "meant", meant), "at_line", "line", t.line)
}
