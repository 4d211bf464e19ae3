// Package text owns every sentence that a player reads, in every language.
//
// The catalogue is the files LANGUAGE/AREA.json, each a flat map from key to
// template. A key starts with its area, as in "room.yourMove". Pages, scripts
// and server errors all draw on it.
package text

import "golang.org/x/text/language"

// Lang is a language of the catalogue. The zero value is English.
type Lang uint8

// The languages of the catalogue.
const (
	English Lang = iota
	Italian
	French
	langCount
)

var (
	codes   = [langCount]string{"en", "it", "fr"}
	names   = [langCount]string{"English", "Italiano", "Français"}
	tags    = [langCount]language.Tag{language.English, language.Italian, language.French}
	matcher = language.NewMatcher(tags[:])
)

// maxAcceptLanguage bounds the work that one request header can cause.
const maxAcceptLanguage = 256

// Languages lists every language of the catalogue.
func Languages() []Lang { return []Lang{English, Italian, French} }

// String is the language's code, such as "it".
func (l Lang) String() string { return codes[l] }

// Name is what the language's speakers call it.
func (l Lang) Name() string { return names[l] }

// Match picks the language whose code a guest chose, else the one that suits
// their Accept-Language header best, else English.
func Match(cookie, acceptLanguage string) Lang {
	for l, code := range codes {
		if cookie == code {
			return Lang(l)
		}
	}
	if acceptLanguage == "" || len(acceptLanguage) > maxAcceptLanguage {
		return English
	}
	wanted, _, err := language.ParseAcceptLanguage(acceptLanguage)
	if err != nil {
		return English
	}
	_, best, confidence := matcher.Match(wanted...)
	if confidence == language.No {
		return English
	}
	return Lang(best)
}
