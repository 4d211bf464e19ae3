package text

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var paramPattern = regexp.MustCompile(`\{(\w+)`)

func paramNames(template string) []string {
	var found []string
	for _, match := range paramPattern.FindAllStringSubmatch(template, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func flat(lang Lang) map[string]string {
	all := map[string]string{}
	for _, templates := range catalogue()[lang] {
		maps.Copy(all, templates)
	}
	return all
}

func TestEveryTextIsTranslatedWithTheSameParameters(t *testing.T) {
	english := flat(English)
	for _, lang := range Languages() {
		translated := flat(lang)
		for key, original := range english {
			if translated[key] == "" {
				t.Errorf("%s lacks %s", lang, key)
			} else if got, want := paramNames(translated[key]), paramNames(original); !slices.Equal(got, want) {
				t.Errorf("%s in %s has parameters %v, and in English %v", key, lang, got, want)
			}
		}
		for key, template := range translated {
			if english[key] == "" {
				t.Errorf("%s has %s, which English lacks", lang, key)
			}
			if strings.Count(template, "{") != strings.Count(template, "}") {
				t.Errorf("%s in %s has unmatched braces", key, lang)
			}
		}
	}
}

func TestKeysStartWithTheirArea(t *testing.T) {
	for _, lang := range Languages() {
		for area, templates := range catalogue()[lang] {
			for key := range templates {
				if !strings.HasPrefix(key, area+".") {
					t.Errorf("%s/%s.json holds %s", lang, area, key)
				}
			}
		}
	}
}

// keyUses finds the first argument of a call that takes a key, and any other
// string that starts with an area's name. A string that goes on with "+" or
// "${" is the start of a key.
func keyUses() []*regexp.Regexp {
	const tail = `\.[\w.-]*)(["\x60]\s*\+|\$\{|["\x60])`
	areaNames := strings.Join(slices.Sorted(maps.Keys(catalogue()[English])), "|")
	return []*regexp.Regexp{
		regexp.MustCompile(`(?:\.T|\.Say|\bt|\bsay)\(["\x60]([a-z]+` + tail),
		regexp.MustCompile(`["\x60]((?:` + areaNames + `)` + tail),
	}
}

var commentLine = regexp.MustCompile(`(?m)^\s*(//|/?\*).*$`)

func TestEveryKeyInTheSourceExists(t *testing.T) {
	keys := slices.Collect(maps.Keys(flat(English)))
	exists := func(key string, whole bool) bool {
		if slices.Contains([]string{".js", ".css", ".svg", ".png", ".json", ".csv", ".siam", ".db"}, path.Ext(key)) {
			return true // A file's name.
		}
		return slices.ContainsFunc(keys, func(k string) bool { return k == key || !whole && strings.HasPrefix(k, key) })
	}
	patterns, project, uses := keyUses(), os.DirFS("../.."), 0
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || name == "e2e" || name != "." && name[0] == '.') {
			return fs.SkipDir
		}
		if !slices.Contains([]string{".go", ".templ", ".js"}, path.Ext(name)) ||
			strings.HasSuffix(name, "_templ.go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".test.js") {
			return nil
		}
		source, err := fs.ReadFile(project, name)
		source = commentLine.ReplaceAll(source, nil)
		for _, pattern := range patterns {
			for _, use := range pattern.FindAllStringSubmatch(string(source), -1) {
				uses++
				if key := use[1]; !exists(key, len(use[2]) == 1 && !strings.HasSuffix(key, ".")) {
					t.Errorf("%s uses %q, which is not in the catalogue", name, key)
				}
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Fatalf("found %d uses of keys: %v", uses, err)
	}
}
