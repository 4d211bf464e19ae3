package static_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// safariTraps are what works in Chromium and in today's WebKit, and fails on an iPhone with Safari 16.
// The size of the text in fields is measured on the pages themselves, by e2e/audit.
var safariTraps = []struct {
	folder, advice, example string
	found                   func(source string) bool
}{
	{"css", "write -webkit-user-select before each user-select", "a { user-select: all; }", func(source string) bool {
		return strings.Count(source, "user-select:") != 2*strings.Count(source, "-webkit-user-select:")
	}},
	{"css", "give text-decoration one word, and the rest as longhands", "a { text-decoration: underline dotted; }",
		regexp.MustCompile(`text-decoration:\s*[^\s;}]+\s+[^\s;}]`).MatchString},
	{"css", "keep the text of a field at 16 px or more", "form input { font-size: var(--text-sm); }",
		regexp.MustCompile(`[\s,](input|select|textarea)\b[^\s{]* \{[^}]*font(-size)?:[^;]*(--text-(xs|sm)|\b0\.\d+r?em|\b(\d|1[0-5])px)`).MatchString},
	{"js", "compare two events' places, since a finger's have no movementX or movementY", "event.movementX",
		regexp.MustCompile(`\bmovement[XY]\b`).MatchString},
}

func TestStylesAndScriptsAvoidWhatSafariLacks(t *testing.T) {
	for _, trap := range safariTraps {
		if !trap.found(trap.example) {
			t.Errorf("%q goes unnoticed", trap.example)
		}
		err := fs.WalkDir(os.DirFS("."), trap.folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != "."+trap.folder {
				return err
			}
			source, err := os.ReadFile(name)
			if trap.found(string(source)) {
				t.Errorf("%s: %s", name, trap.advice)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
