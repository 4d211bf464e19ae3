package store

import (
	"fmt"
	"testing"
	"time"

	"siam/hub/internal/index"
)

func wantPeople(t *testing.T, j *Journal, since int64, want string) {
	t.Helper()
	data, latest, err := j.PeopleSince(t.Context(), since)
	if got := fmt.Sprintf("%s %d", data, latest); got != want || err != nil {
		t.Errorf("since revision %d: got %s (%v), want %s", since, got, err, want)
	}
}

func TestPeopleAreSavedInTurnAndFoundByTheirKeys(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		must(t, j.SavePeople(ctx, 0, nil, []Person{{ID: "ada", Data: []byte("one"), Keys: []string{"ada", "code"}}}))
		wantPeople(t, j, 0, "[] 0")
		both := Person{ID: "ada", Data: []byte("both"), Keys: []string{"ada", "bo"}, Linked: true}
		wantError(t, j.SavePeople(ctx, 0, []string{"ada"}, []Person{both}), ErrConflict)
		must(t, j.SavePeople(ctx, 1, []string{"ada"}, []Person{both}))
		must(t, j.SavePeople(ctx, 2, nil, []Person{{ID: "cy", Data: []byte("lone"), Keys: []string{"cy"}, Expires: noon}}))
		wantPeople(t, j, 0, "[both] 2")
		wantPeople(t, j, 2, "[lone] 3")

		wantNames(t, "")(j.Sweep(ctx, noon, 0))
		for key, want := range map[string]error{"bo": nil, "code": ErrNotFound, "cy": ErrNotFound} {
			_, err := j.PersonWith(ctx, key)
			wantError(t, err, want)
		}

		must(t, j.SetName(ctx, "ada", "Ada", noon))
		must(t, j.SetSeen(ctx, []string{"ada", "bo"}, noon.Add(time.Hour)))
		name, err := j.NameOf(ctx, both.Keys)
		must(t, err)
		if seen, err := j.Seen(ctx, both.Keys); name != "Ada" || !seen["bo"].Equal(noon.Add(time.Hour)) || err != nil {
			t.Errorf("the name is %q, and the sightings are %v (%v)", name, seen, err)
		}
	})
}

func TestSeveralGuestsHaveOneListOfStreams(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx, person := t.Context(), []string{"ada", "phone"}
		for i, members := range [][]string{{"ada", "bo"}, {"phone"}, {"ada", "phone"}, {"bo"}} {
			create(t, j, string(rune('a'+i)), index.Listing{Members: members})
		}
		wantRows(t, "c b a")(j.OfMember(ctx, person, "room", false, 0, 9))
		wantRows(t, "b")(j.OfMember(ctx, person, "room", false, 1, 1))
		wantNames(t, "a")(j.SharedStreams(ctx, "room", false, person, []string{"bo"}, 9))

		w := write("a", 1, "ended", nil)
		w.Summary = &Summary{Head: []byte("head")}
		for i, members := range [][]string{{"ada", "phone"}, {"bo"}, {"phone"}} {
			w.Summary.Parts = append(w.Summary.Parts, Part{Number: i + 1, Members: members, Head: []byte("part")})
		}
		must(t, j.Append(ctx, w))
		if parts, err := j.PartsOf(ctx, "a", person, 9, 9); len(parts) != 2 || parts[0].Number != 3 || err != nil {
			t.Errorf("the parts are %v (%v), want 3 and 1", parts, err)
		}
	})
}
