package views

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"siam/views/text"
)

// madeUpNames lists, for each language, every name that MadeUpName can give.
var madeUpNames = sync.OnceValue(func() map[text.Lang][]string {
	names := map[text.Lang][]string{}
	for _, lang := range text.Languages() {
		for adjective := range strings.SplitSeq(lang.T("table.adjectives"), ", ") {
			for noun := range strings.SplitSeq(lang.T("table.nouns"), ", ") {
				names[lang] = append(names[lang], lang.T("table.madeUp", "adjective", adjective, "noun", noun))
			}
		}
	}
	return names
})

// MadeUpName is a friendly name for a guest who has given none.
func MadeUpName(lang text.Lang) string {
	names := madeUpNames()[lang]
	return names[rand.IntN(len(names))]
}

// IsOwnName reports whether a name is one that a guest chose: neither empty, nor made up in any language.
func IsOwnName(name string) bool {
	for _, names := range madeUpNames() {
		if slices.Contains(names, name) {
			return false
		}
	}
	return name != ""
}
