package guest

import (
	"strings"
	"testing"
)

// Stored seats name guests by this hash, so it can never change.
func TestATokenAlwaysNamesTheSameGuest(t *testing.T) {
	id, ok := FromToken("3f2b8c1e-5d4a-4b6f-9a7e-0c1d2e3f4a5b")
	if !ok || id != "e6158335-6024-8545-9ef2-19475b8b5120" {
		t.Fatal(id, ok)
	}
	if _, ok := FromToken(string(id)); ok {
		t.Error("a guest's id works as a token")
	}
	if id.Alias("one") == id.Alias("two") {
		t.Error("an alias follows a guest from room to room")
	}
}

func TestMalformedTokens(t *testing.T) {
	token := NewToken()
	for _, bad := range []string{"", "nonsense", token[1:], token + "0", "{" + token + "}", "00000000-0000-0000-0000-000000000000"} {
		if _, ok := FromToken(bad); ok {
			t.Errorf("%q passes", bad)
		}
	}
}

func TestPlacesUseEveryLetterEverywhereAndReadInAnyCase(t *testing.T) {
	seen := map[[2]int]bool{}
	for range 2000 {
		id := NewPlace()
		if got, ok := ReadPlace(strings.ToUpper(id)); !ok || got != id {
			t.Fatalf("%s reads as %s, %v", id, got, ok)
		}
		for i, letter := range id {
			seen[[2]int{i, int(letter)}] = true
		}
	}
	if len(seen) != 10*32 {
		t.Errorf("%d of 320 letters and places occur", len(seen))
	}
	for _, bad := range []string{"", "abcdefghi", "abcdefghijk", "abcde0ghij", "abcd/fghij", "abcdefg\u212a"} {
		if _, ok := ReadPlace(bad); ok {
			t.Errorf("%q passes", bad)
		}
	}
}
