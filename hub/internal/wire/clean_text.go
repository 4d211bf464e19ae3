package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"siam/hub/internal/refusal"
)

// The longest name and chat line, in characters.
const (
	MaxName = 40
	MaxChat = 300
)

// CleanName returns a name as it is kept, or a bad_message refusal.
func CleanName(name string) (string, error) {
	return clean(name, MaxName, refusal.BadMessage.New("emptyName"), refusal.BadMessage.New("longName", "max", MaxName))
}

// CleanChat returns a chat line as it is kept, or a bad_message refusal.
func CleanChat(line string) (string, error) {
	return clean(line, MaxChat, refusal.BadMessage.New("emptyChat"), refusal.BadMessage.New("longChat", "max", MaxChat))
}

// FitName makes a name from a text that is not ours to refuse, such as an
// imported record's. It is empty if nothing of it can be seen.
func FitName(name string) string {
	if name = cut(printable(name), MaxName); strings.ContainsFunc(name, visible) {
		return name
	}
	return ""
}

func clean(text string, most int, empty, long error) (string, error) {
	text = printable(text)
	if !strings.ContainsFunc(text, visible) {
		return "", empty
	}
	if utf8.RuneCountInString(text) > most {
		return "", long
	}
	return text, nil
}

// printable drops the characters that would act on the text around them:
// control codes, and the marks that turn the direction of writing. Joiners
// stay, since Persian and emoji need them.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff', r == utf8.RuneError:
			return -1
		}
		return r
	}, text))
}

// Slug makes a part of a file's name from a text: its Latin letters and its digits, with hyphens between words.
func Slug(text string) string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.Join(strings.FieldsFunc(unaccented, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
}

func cut(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most])
	}
	return text
}

// excerpt is as much of a client's text as an error repeats.
func excerpt(text string) string { return cut(printable(text), 32) }

func joinQuoted(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }
