package text

import (
	"regexp"
	"slices"
	"testing"
)

func TestEachLanguageHasItsOwnSingular(t *testing.T) {
	singular := map[Lang][]string{English: {"1"}, Italian: {"1"}, French: {"0", "0.5", "½", "1", "1.0", "1.5", "1½"}}
	for lang, want := range singular {
		var got []string
		for _, value := range []string{"", "x", "-1", "0", "0.5", "½", "1", "1.0", "1.5", "1½", "2", "2½", "21", "1000000"} {
			if lang.inCategory(value, "one") {
				got = append(got, value)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("the singular of %s is for %q, want %q", lang, got, want)
		}
	}
}

func TestCountsInSentences(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{English.T("replay.tally", "mistakes", 0, "blunders", 1), "0 mistakes, 1 blunder"},
		{French.T("replay.tally", "mistakes", 0, "blunders", 2), "0 erreur, 2 gaffes"},
		{English.T("party.points", "n", "½"), "½ point"},
		{English.T("party.points", "n", "1½"), "1½ points"},
		{French.T("party.points", "n", "1½"), "1½ point"},
		{French.T("party.more", "n", 1), "et 1 autre"},
		{Italian.T("party.more", "n", 1), "e un altro"},
		{Italian.T("puzzle.task", "n", 1), "Vinci in 1 mossa"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTheNounAfterACountIsChosenByPluralCategory(t *testing.T) {
	byValue := regexp.MustCompile(`\{(\w+)\}[^{}]{1,8}\{(\w+)\|[01]=`)
	for _, lang := range Languages() {
		for key, template := range flat(lang) {
			if m := byValue.FindStringSubmatch(template); m != nil && m[1] == m[2] && key != "table.level" {
				t.Errorf("%s in %s has %q: write one= for the singular", key, lang, m[0])
			}
		}
	}
}
