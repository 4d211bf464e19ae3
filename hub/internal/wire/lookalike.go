package wire

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Distinct numbers a name that looks like one of those taken, as in "Ada (2)".
func Distinct(name string, taken []string) string {
	seen := map[string]bool{}
	for _, other := range taken {
		for _, look := range looks(other) {
			seen[look] = true
		}
	}
	letters := []rune(name)
	for n := 2; slices.ContainsFunc(looks(name), func(look string) bool { return seen[look] }); n++ {
		suffix := fmt.Sprintf(" (%d)", n)
		if len(letters)+len(suffix) > MaxName {
			// Whatever is cut, it must not be all that can be seen.
			letters = []rune(cut(withoutUnseen(string(letters), " "), MaxName-len(suffix)))
		}
		name = string(letters) + suffix
	}
	return name
}

// LookAlike reports whether a reader could take one name for the other.
func LookAlike(a, b string) bool { return Distinct(a, []string{b}) != a }

// looks returns what a reader may see in a name, whatever its case and its
// encoding. One font draws an unusual blank as a space, and another as nothing.
func looks(name string) []string {
	return []string{fold(withoutUnseen(name, " ")), fold(withoutUnseen(name, ""))}
}

func fold(name string) string {
	return norm.NFC.String(asLatin.Replace(strings.ToLower(norm.NFKD.String(name))))
}

// asLatin replaces the Cyrillic and Greek letters that, in one case or the other, are drawn like a Latin one.
var asLatin = strings.NewReplacer(strings.Fields(`
	а a в b с c ԁ d е e н h і i ј j к k м m о o р p ѕ s т t х x у y
	α a β b ε e η h ι i κ k μ m ν n ο o ρ p τ t χ x υ y ζ z`)...)

// withoutUnseen drops the characters that take no room, puts blank in place of
// the unusual blanks, and leaves single spaces between words.
func withoutUnseen(text, blank string) string {
	var seen strings.Builder
	for _, r := range text {
		switch {
		case r != ' ' && isBlank(r):
			seen.WriteString(blank)
		case !isIgnorable(r):
			seen.WriteRune(r)
		}
	}
	return strings.Join(strings.Fields(seen.String()), " ")
}

// blanks are letters and symbols that are drawn as nothing: the Hangul fillers,
// the empty Braille cell, the stand-in for an object, the null note head, and two hieroglyphs.
const blanks = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00013441\U00013442"

func isBlank(r rune) bool { return unicode.Is(unicode.Z, r) || strings.ContainsRune(blanks, r) }

// khitanFiller is the one invisible mark that Unicode does not list as ignorable.
const khitanFiller = '\U00016fe4'

func isIgnorable(r rune) bool {
	return r == khitanFiller ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

// visible reports whether a character can be seen on its own.
func visible(r rune) bool { return !isBlank(r) && !isIgnorable(r) && !unicode.IsMark(r) }
