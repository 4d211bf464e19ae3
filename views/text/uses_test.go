package text

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// use is a place in the source that asks for a text.
type use struct {
	where   string
	key     string
	partial bool     // the rest of the key is computed
	params  []string // the names passed with the key
	opaque  bool     // the names are computed
	shared  bool     // the names also serve another key, so some may be spare
}

// sources reads the project's files with an extension, leaving out tests.
func sources(t *testing.T, extension string) map[string][]byte {
	t.Helper()
	project, found := os.DirFS("../.."), map[string][]byte{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && (entry.Name() == "node_modules" || name == "e2e" || name == "static/test" || name != "." && name[0] == '.'):
			return fs.SkipDir
		case filepath.Ext(name) == extension && !strings.HasSuffix(name, "_test.go"):
			found[name], err = fs.ReadFile(project, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// faults lists what is wrong with a use, given the templates by key.
func (u use) faults(templates map[string]string) (faults []string) {
	found := false
	for key, template := range templates {
		if key != u.key && (!u.partial || !strings.HasPrefix(key, u.key)) {
			continue
		}
		found = true
		if u.opaque || u.partial {
			continue
		}
		wanted := paramNames(template)
		for _, name := range wanted {
			if !slices.Contains(u.params, name) {
				faults = append(faults, key+" lacks its parameter "+name)
			}
		}
		for _, name := range u.params {
			if !u.shared && !slices.Contains(wanted, name) {
				faults = append(faults, key+" has no parameter "+name)
			}
		}
	}
	if !found {
		faults = append(faults, u.key+" is not in the catalogue")
	}
	return faults
}

func TestEveryCallNamesAKeyAndItsParameters(t *testing.T) {
	uses := slices.Concat(goUses(t, sources(t, ".go")), scriptUses(t, sources(t, ".js")))
	english := flat(English)
	for _, u := range uses {
		for _, fault := range u.faults(english) {
			t.Errorf("%s: %s", u.where, fault)
		}
	}
	// Each of these is reached in its own way. None found means that the scan has gone blind to that way.
	for _, area := range []string{"refusal.", "partyrefusal.", "fault.", "site.", "setup.bad", "board.cell."} {
		if !slices.ContainsFunc(uses, func(u use) bool { return strings.HasPrefix(u.key, area) }) {
			t.Errorf("found no use of a key that starts with %q", area)
		}
	}
}

func TestTheScanFindsWrongCalls(t *testing.T) {
	uses := slices.Concat(goUses(t, map[string][]byte{"p/p.go": []byte(`package p
		import "errors"
		func (c Code) New(key string, pairs ...any) error { return c.Saying("a."+key, pairs...) }
		func stale(key string, pairs ...any) error { return Stale.New("b."+key, pairs...) }
		var _ = []error{errors.New("no key"), stale("c", "n", 1), stale("typo"), stale("c"), Stale.New("b.c", "n", 1, "m", 2)}`),
	}), scriptUses(t, map[string][]byte{"p.js": []byte("t('a.b.c', { n }); say(x ? 'a.b.c' : 'a.gone', { n: 1 }); t(`a.b.${x}`); t('a.z.' + x); t('a.b.c')")}))
	var got []string
	for _, u := range uses {
		got = append(got, u.faults(map[string]string{"a.b.c": "{n}"})...)
	}
	slices.Sort(got)
	want := []string{
		"a.b.c has no parameter m", "a.b.c lacks its parameter n", "a.b.c lacks its parameter n",
		"a.b.typo is not in the catalogue", "a.gone is not in the catalogue", "a.z. is not in the catalogue",
	}
	if !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}
