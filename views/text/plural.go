package text

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
)

// categories are the CLDR plural categories that a label may name. "other" is
// the option without a label. "many" is left out: browsers give it to a million
// in French and Italian and x/text does not, so a page and its scripts would disagree.
var categories = map[string]plural.Form{"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few}

var countPattern = regexp.MustCompile(`^(\d{1,7})(?:\.(\d{1,3}))?$`)

// inCategory reports whether value is a count, such as "2", "1.5" or "1½", in
// the named plural category of the language.
func (l Lang) inCategory(value, category string) bool {
	form, known := categories[category]
	if !known {
		return false
	}
	if value == "½" {
		value = "0½"
	}
	count := countPattern.FindStringSubmatch(strings.Replace(value, "½", ".5", 1))
	if count == nil {
		return false
	}
	whole, decimals, significant := count[1], count[2], strings.TrimRight(count[2], "0")
	return form == plural.Cardinal.MatchPlural(tags[l], number(whole), len(decimals), len(significant), number(decimals), number(significant))
}

// number reads digits. No digits are zero.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
