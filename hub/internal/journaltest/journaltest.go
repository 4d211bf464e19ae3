// Package journaltest holds a package's stored events to the fixtures in its
// testdata folder. Only tests import it.
package journaltest

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// The fixtures, each with one stored event a line.
const (
	// Released is a journal as released versions wrote it. Its lines never change.
	Released = "testdata/journal.jsonl"
	// Unreleased has a sample of each kind or field that no release has stored yet. It need not be a whole journal.
	Unreleased = "testdata/unreleased.jsonl"
)

// Lines returns the lines of a fixture.
func Lines(t testing.TB, path string) [][]byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var lines [][]byte
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

// Kinds returns the kinds of event that a fixture has.
func Kinds(t testing.TB, path string) map[string]bool {
	t.Helper()
	kinds := map[string]bool{}
	for _, line := range Lines(t, path) {
		var event struct{ Kind string }
		if err := json.Unmarshal(line, &event); err != nil {
			t.Fatalf("%s: %v: %s", path, err, line)
		}
		kinds[event.Kind] = true
	}
	return kinds
}

// Check fails unless each of the kinds is in a fixture, and recode, which
// decodes an event and encodes it again, gives every line back byte for byte,
// apart from the escapes of <, > and &, which every version reads either way.
func Check(t testing.TB, kinds []string, recode func(stored []byte) ([]byte, error)) {
	t.Helper()
	for _, path := range []string{Released, Unreleased} {
		for i, line := range Lines(t, path) {
			if again, err := recode(line); err != nil {
				t.Errorf("%s:%d: %v", path, i+1, err)
			} else if !bytes.Equal(escaped(again), escaped(line)) {
				t.Errorf("%s:%d: %s is read as %s", path, i+1, line, again)
			}
		}
	}
	released, unreleased := Kinds(t, Released), Kinds(t, Unreleased)
	for _, kind := range kinds {
		if !released[kind] && !unreleased[kind] {
			t.Errorf("no fixture has an event of the kind %q: add one to %s", kind, Unreleased)
		}
	}
}

func escaped(line []byte) []byte {
	var out bytes.Buffer
	json.HTMLEscape(&out, line)
	return out.Bytes()
}
