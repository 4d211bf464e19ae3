package cli

import (
	"testing"

	"siam/hub/internal/guest"
)

func TestARoomIsReadFromAnyOfItsLinks(t *testing.T) {
	const id = "abcdefg234"
	for text, names := range map[string]bool{
		"abcdefg234":                                    true,
		" ABCDEFG234\n":                                 true,
		"http://192.168.1.5:8080/r/abcdefg234":          true,
		"192.168.1.5:8080/r/abcdefg234":                 true,
		"localhost:8080/r/abcdefg234/":                  true,
		"example.org/w/abcdefg234?lang=it":              true,
		"https://example.org/r/r/abcdefg234/games/2#14": true,
		"/p/abcdefg234/wall":                            true,
		"":                                              false,
		"abcdefg23":                                     false,
		"https://example.org/abcdefg234":                false,
		"https://example.org/r/":                        false,
	} {
		if got, ok := guest.ReadLink(text); ok != names || ok && got != id {
			t.Errorf("%q reads as %q (%t)", text, got, ok)
		}
	}
}
