package watch

import (
	"strings"
	"testing"

	"siam/hub/internal/guest"
)

func withKeys(first string, others ...string) *IDs {
	ids := &IDs{}
	ids.SetKeys(first, others...)
	return ids
}

func TestAnIDLeadsBackOnlyWhereItsKeyIsKnown(t *testing.T) {
	home, merged, other := withKeys("home"), withKeys("new", "home"), withKeys("other")
	for range 200 {
		room, party := guest.NewPlace(), guest.NewPlace()
		for _, s := range []Subject{{Room: room}, {room, party}, {Party: party}} {
			id := home.Of(s)
			if strings.Contains(id, room) || strings.Contains(id, party) {
				t.Fatalf("%s shows %v", id, s)
			}
			for _, ids := range []*IDs{home, merged} {
				if got, ok := ids.Read(strings.ToUpper(id)); !ok || got != s {
					t.Fatalf("%s is read as %v, %t; want %v", id, got, ok, s)
				}
			}
			if got, _ := other.Read(id); got == s {
				t.Fatalf("another site reads %s", id)
			}
		}
	}
}

func TestTheMaskHidesIDsAndAliases(t *testing.T) {
	ids, s := withKeys("home"), Subject{"abcdefg234", "partyparty"}
	alias := guest.ID("cy").Alias(s.Room)
	text := `{"id":"abcdefg234","party":"partyparty","me":"` + alias + `","chat":[{"from":"` + alias + `","text":"/R/ABCDEFG234"}],"from":"c3"}`
	given := []byte(text)
	masked := string(ids.Mask(s).Apply(given))

	me := strings.Split(strings.SplitAfter(masked, `"me":"`)[1], `"`)[0]
	want := strings.NewReplacer(s.Room, ids.Of(s), strings.ToUpper(s.Room), ids.Of(s), s.Party, ids.Of(Subject{Party: s.Party}), alias, me).Replace(text)
	if masked != want || me == alias {
		t.Errorf("got %s, want %s with another alias", masked, want)
	}
	if string(given) != text {
		t.Error("the mask wrote over a message that others share")
	}
	if again := ids.Mask(s).ApplyString(masked); again != masked {
		t.Errorf("a second pass gives %s", again)
	}
}

func FuzzRead(f *testing.F) {
	ids := withKeys("home")
	f.Add(ids.Of(Subject{Room: "abcdefg234"}))
	f.Add(strings.Repeat("a", idLength-1) + "\n")
	f.Add(`"me":"short`)
	f.Fuzz(func(t *testing.T, text string) {
		if s, ok := ids.Read(text); ok && ids.Of(s) != strings.ToLower(text) {
			t.Errorf("%q is a second spelling of %s", text, ids.Of(s))
		}
		if masked := ids.Mask(Subject{Room: "abcdefg234"}).ApplyString(text); strings.Contains(masked, "abcdefg234") {
			t.Errorf("%q shows the id", masked)
		}
	})
}
