package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"siam/hub/internal/index"
)

// databases opens an empty journal on each database under test. The build tag
// "all" adds PostgreSQL.
var databases = map[string]func(testing.TB) *Journal{
	"sqlite": func(t testing.TB) *Journal { return openFolder(t, t.TempDir()) },
}

func onEachDatabase(t *testing.T, test func(*testing.T, *Journal)) {
	for name, open := range databases {
		t.Run(name, func(t *testing.T) { test(t, open(t)) })
	}
}

func openFolder(t testing.TB, dir string) *Journal {
	t.Helper()
	j, err := OpenSQLite(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { must(t, j.Close()) })
	return j
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got error %v, want %v", got, want)
	}
}

func wantMessage(t testing.TB, got error, words string) {
	t.Helper()
	if got == nil || !strings.Contains(got.Error(), words) {
		t.Fatalf("got error %v, want one that says %q", got, words)
	}
}

// write makes a write of one event for each word.
func write(stream string, expect int, words string, listing *index.Listing) Write {
	w := Write{Stream: stream, Expect: expect, Index: listing}
	for word := range strings.FieldsSeq(words) {
		w.Events = append(w.Events, []byte(word))
	}
	return w
}

func create(t testing.TB, j *Journal, stream string, listing index.Listing) {
	t.Helper()
	if listing.Kind == "" {
		listing.Kind = "room"
	}
	must(t, j.Append(t.Context(), write(stream, 0, "opened", &listing)))
}

func wantEvents(t testing.TB, j *Journal, stream, words string) {
	t.Helper()
	_, events, err := j.Load(t.Context(), stream)
	must(t, err)
	if got, want := fmt.Sprintf("%s", events), "["+words+"]"; got != want {
		t.Fatalf("stream %s holds %s, want %s", stream, got, want)
	}
}

// wantNames checks a list's two results: wantNames(t, "a b")(j.Awake(…)).
func wantNames(t testing.TB, words string) func([]string, error) {
	return func(got []string, err error) {
		t.Helper()
		must(t, err)
		if !slices.Equal(got, strings.Fields(words)) {
			t.Fatalf("got %q, want %q", got, words)
		}
	}
}

func wantRows(t testing.TB, words string) func([]Row, error) {
	return func(rows []Row, err error) {
		t.Helper()
		var names []string
		for _, row := range rows {
			names = append(names, row.Name)
		}
		wantNames(t, words)(names, err)
	}
}

func count(t testing.TB, j *Journal, table string) (rows int) {
	t.Helper()
	must(t, j.db.QueryRow(`SELECT count(*) FROM `+table).Scan(&rows))
	return rows
}

func TestEventsComeBackInOrder(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		create(t, j, "a", index.Listing{})
		create(t, j, "b", index.Listing{Kind: "party"})
		must(t, j.Append(t.Context(), write("a", 1, "one two", nil)))
		must(t, j.Append(t.Context(), write("b", 1, "\x00\xff'\\", nil)))
		must(t, j.Append(t.Context(), write("a", 3, "three", nil)))
		wantEvents(t, j, "a", "opened one two three")
		wantEvents(t, j, "b", "opened \x00\xff'\\")
		if kind, _, _ := j.Load(t.Context(), "b"); kind != "party" {
			t.Errorf("b is a %q, want a party", kind)
		}
		for _, stream := range []string{"c", "", "\x00", "\xff"} {
			_, _, err := j.Load(t.Context(), stream)
			wantError(t, err, ErrNotFound)
		}
		must(t, j.Ping(t.Context()))
	})
}

func TestAConflictStoresNothing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		create(t, j, "a", index.Listing{})
		must(t, j.Append(t.Context(), write("a", 1, "one", nil)))
		listed := &index.Listing{Kind: "room", Listed: true}
		for _, w := range []Write{
			write("a", 0, "x", listed), write("a", 1, "one", listed), write("a", 1, "x y", listed),
			write("a", 3, "x", listed), write("a", 1, "", listed), write("missing", 1, "x", listed),
		} {
			wantError(t, j.Append(t.Context(), w), ErrConflict)
		}
		wantEvents(t, j, "a", "opened one")
		wantRows(t, "")(j.Listed(t.Context(), 9))
	})
}

func TestAConflictSparesTheRestOfItsCommit(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		room := &index.Listing{Kind: "room"}
		stored, err := j.commit([]Write{
			write("a", 0, "first", room), write("a", 0, "rival", room),
			write("b", 4, "lost", nil), write("a", 1, "second", nil),
		}, time.Now().Add(patience))
		must(t, err)
		if want := []bool{true, false, false, true}; !slices.Equal(stored, want) {
			t.Fatalf("stored %v, want %v", stored, want)
		}
		wantEvents(t, j, "a", "first second")
	})
}

func TestRivalWritersNeverShareAPlace(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		const rivals, rounds = 8, 20
		create(t, j, "a", index.Listing{})
		winners := make([]string, rounds)
		var wg sync.WaitGroup
		for rival := range rivals {
			wg.Go(func() {
				for round := range rounds {
					word := fmt.Sprint(rival)
					if err := j.Append(t.Context(), write("a", round+1, word, nil)); err == nil {
						winners[round] += word
					} else if !errors.Is(err, ErrConflict) {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
		wantEvents(t, j, "a", "opened "+strings.Join(winners, " "))
	})
}

func TestMalformedWritesAreRefused(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		room := &index.Listing{Kind: "room"}
		wantMessage(t, j.Append(t.Context(), write("", 0, "x", room)), "cannot name")
		wantMessage(t, j.Append(t.Context(), write("a\x00", 0, "x", room)), "cannot name")
		wantMessage(t, j.Append(t.Context(), write("a", -1, "x", room)), "cannot hold")
		wantMessage(t, j.Append(t.Context(), write("a", 0, "x", nil)), "takes an event and an index")
		wantMessage(t, j.Append(t.Context(), write("a", 0, "", room)), "takes an event and an index")
		wantMessage(t, j.Append(t.Context(), Write{Stream: "a", Expect: 1, Events: [][]byte{nil}}), "is empty")
		wantMessage(t, j.Append(t.Context(), write("a", 1, "x", &index.Listing{Members: []string{"\xff"}})), "plain text")
	})
}

func TestListsFollowTheIndex(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		create(t, j, "a", index.Listing{Awake: true, Listed: true, Members: []string{"ada", "bo"}})
		create(t, j, "b", index.Listing{Listed: true, Members: []string{"ada", "ada"}})
		create(t, j, "c", index.Listing{Awake: true, Members: []string{"ada"}})
		create(t, j, "p", index.Listing{Kind: "party", Awake: true, Members: []string{"ada"}})
		must(t, j.Append(ctx, write("a", 1, "moved", nil)))
		wantNames(t, "a c")(j.Awake(ctx, "room"))
		wantNames(t, "p")(j.Awake(ctx, "party"))
		wantRows(t, "b a")(j.Listed(ctx, 9))
		wantRows(t, "b")(j.Listed(ctx, 1))
		wantRows(t, "c b a")(j.OfMember(ctx, []string{"ada"}, "room", false, 0, 9))
		wantRows(t, "b")(j.OfMember(ctx, []string{"ada"}, "room", false, 1, 1))

		must(t, j.Append(ctx, write("a", 2, "", &index.Listing{Listed: true, Finished: time.Now(), Members: []string{"ada"}})))
		wantNames(t, "c")(j.Awake(ctx, "room"))
		wantRows(t, "a b")(j.Listed(ctx, 9))
		wantRows(t, "c b")(j.OfMember(ctx, []string{"ada"}, "room", false, 0, 9))
		wantRows(t, "a")(j.OfMember(ctx, []string{"ada"}, "room", true, 0, 9))
		wantRows(t, "")(j.OfMember(ctx, []string{"bo"}, "room", false, 0, 9))
	})
}

func TestAClosedJournalRefusesWrites(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		must(t, j.Close())
		wantError(t, j.Append(t.Context(), write("a", 1, "x", nil)), errClosed)
		if j.Ping(t.Context()) == nil {
			t.Error("a closed journal answers a ping")
		}
	})
}
