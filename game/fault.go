package game

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"unicode"
)

// Fault is why a move, position, set of rules or record is refused. Its code
// and parameters let a program tell it in any language.
type Fault struct {
	Code   string
	Params map[string]string
	// Cause is set when this fault only says where in a record another one lies.
	Cause *Fault
}

// Error tells f in English.
func (f *Fault) Error() string { return f.Tell(formatEnglish) }

// Tell words f with a catalogue of texts. It asks format for the key
// "fault." + Code, and passes a Cause, already worded, as the parameter "cause".
func (f *Fault) Tell(format func(key string, params map[string]string) string) string {
	params := f.Params
	if f.Cause != nil {
		params = map[string]string{"cause": f.Cause.Tell(format)}
		maps.Copy(params, f.Params)
	}
	return format(faultPrefix+f.Code, params)
}

const faultPrefix = "fault."

// fault takes the parameters as pairs of a name and a value.
func fault(code string, pairs ...any) *Fault {
	f := &Fault{Code: code, Params: make(map[string]string, len(pairs)/2)}
	for i := 0; i+1 < len(pairs); i += 2 {
		f.Params[fmt.Sprint(pairs[i])] = fmt.Sprint(pairs[i+1])
	}
	return f
}

// located says where the fault err lies.
func located(err error, code string, pairs ...any) *Fault {
	f := fault(code, pairs...)
	errors.As(err, &f.Cause)
	return f
}

// excerpt makes input fit to quote in a message: short, and printable.
func excerpt(text string) string {
	const longest = 24
	var kept []rune
	for _, c := range text {
		if len(kept) == longest {
			return string(kept) + "…"
		}
		if !unicode.IsPrint(c) {
			c = unicode.ReplacementChar
		}
		kept = append(kept, c)
	}
	return string(kept)
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// formatEnglish fills in {name}, and the choice {name|value=text|otherwise}.
func formatEnglish(key string, params map[string]string) string {
	template, known := english[strings.TrimPrefix(key, faultPrefix)]
	if !known {
		return key
	}
	return placeholder.ReplaceAllStringFunc(template, func(field string) string {
		choices := strings.Split(field[1:len(field)-1], "|")
		value := params[choices[0]]
		for _, choice := range choices[1:] {
			when, text, conditional := strings.Cut(choice, "=")
			if !conditional {
				return choice
			}
			if when == value {
				return text
			}
		}
		return value
	})
}
