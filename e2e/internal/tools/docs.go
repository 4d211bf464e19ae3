package tools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Page returns a page of docs.
func Page(t testing.TB, page string) string {
	t.Helper()
	root, err := Root()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(root, "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Example returns the first code block in a language from a page of docs, so
// that a test runs the very settings that hosts copy. Each pair of swaps is a
// text that must be in the block, and what to put in its place.
func Example(t testing.TB, page, language string, swaps ...string) string {
	t.Helper()
	_, rest, _ := strings.Cut(Page(t, page), "```"+language+"\n")
	block, _, found := strings.Cut(rest, "```")
	if !found {
		t.Fatalf("docs/%s has no %s block", page, language)
	}
	for i := 0; i < len(swaps); i += 2 {
		if !strings.Contains(block, swaps[i]) {
			t.Fatalf("the %s block of docs/%s has no %q", language, page, swaps[i])
		}
	}
	return strings.NewReplacer(swaps...).Replace(block)
}
