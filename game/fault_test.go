package game

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"siam/views/text"
)

func TestEveryFaultIsWordedAndEveryWordingIsUsed(t *testing.T) {
	raised := regexp.MustCompile(`(?:\bfault|located)\((?:err, )?"(\w+)"`)
	unused := maps.Clone(english)
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range raised.FindAllSubmatch(source, -1) {
			if delete(unused, string(found[1])); english[string(found[1])] == "" {
				t.Errorf("%s raises %s, which has no wording", file, found[1])
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("never raised: %v", unused)
	}
}

func TestTheCatalogueHasTheSameEnglish(t *testing.T) {
	data, err := os.ReadFile("../views/text/en/fault.json")
	var catalogue map[string]string
	if err != nil || json.Unmarshal(data, &catalogue) != nil || len(catalogue) != len(english) {
		t.Fatalf("the catalogue has %d faults of %d: %v", len(catalogue), len(english), err)
	}
	for code, template := range english {
		f := &Fault{Code: code, Params: map[string]string{}}
		for _, field := range placeholder.FindAllString(template, -1) {
			name, _, _ := strings.Cut(strings.Trim(field, "{}"), "|")
			f.Params[name] = map[string]string{"side": "r", "facing": "W", "rocks": "3"}[name]
			if f.Params[name] == "" {
				f.Params[name] = "{" + name + "|x}"
			}
		}
		if got := f.Tell(text.English.Format); got != f.Error() || catalogue[faultPrefix+code] != template {
			t.Errorf("%s: the catalogue says %q, and Error %q", code, got, f.Error())
		}
	}
}
