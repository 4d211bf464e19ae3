package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"siam/hub/internal/index"
)

func wantItems(t *testing.T, items Items, want string) {
	t.Helper()
	if all, err := items.All(t.Context()); fmt.Sprint(all) != want || err != nil {
		t.Fatalf("got %v (%v), want %s", all, err, want)
	}
}

func TestItemsKeepToTheirKindAndExpire(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx, bars, others := t.Context(), j.Items("bar"), j.Items("other")
		must(t, bars.Put(ctx, Item{"b", "old"}, time.Now().Add(-time.Hour)))
		must(t, bars.Put(ctx, Item{"b", "new"}, time.Time{}))
		must(t, bars.Put(ctx, Item{"a", "soon"}, time.Now().Add(time.Hour)))
		must(t, bars.Put(ctx, Item{"c", "past"}, time.Now().Add(-time.Second)))
		must(t, others.Put(ctx, Item{"b", "other"}, time.Time{}))
		wantItems(t, bars, "[{a soon} {b new}]")
		for _, name := range []string{"c", "missing", "nul\x00"} {
			_, err := bars.Get(ctx, name)
			wantError(t, err, ErrNotFound)
			_, err = bars.Take(ctx, name)
			wantError(t, err, ErrNotFound)
		}
		wantNames(t, "")(j.Sweep(ctx, time.Now(), 0))
		if rows := count(t, j, "items"); rows != 3 {
			t.Errorf("a sweep left %d items, want 3", rows)
		}
		must(t, bars.Delete(ctx, "b"))
		wantItems(t, bars, "[{a soon}]")
		must(t, bars.Clear(ctx))
		wantItems(t, bars, "[]")
		wantItems(t, others, "[{b other}]")
	})
}

func TestAnItemIsTakenOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		must(t, j.Items("code").Put(t.Context(), Item{"a", "secret"}, time.Time{}))
		var takers sync.WaitGroup
		var taken atomic.Int32
		for range 8 {
			// Each has a lock of its own, as another process would.
			other := &Journal{db: j.db, engine: j.engine}
			takers.Go(func() {
				if value, err := other.Items("code").Take(t.Context(), "a"); value == "secret" {
					taken.Add(1)
				} else if !errors.Is(err, ErrNotFound) {
					t.Error(err)
				}
			})
		}
		takers.Wait()
		if taken.Load() != 1 {
			t.Errorf("it was taken %d times", taken.Load())
		}
	})
}

func TestLatestAndSizeSurveyTheSite(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		before, err := j.Size(ctx)
		must(t, err)
		create(t, j, "a", index.Listing{})
		create(t, j, "b", index.Listing{Finished: noon})
		create(t, j, "p", index.Listing{Kind: "party"})
		create(t, j, "c", index.Listing{})
		wantRows(t, "c a")(j.Latest(ctx, "room", false, 9))
		wantRows(t, "c b")(j.Latest(ctx, "room", true, 2))
		must(t, j.Append(ctx, write("a", 1, strings.Repeat(strings.Repeat("x", 1000)+" ", 300), nil)))
		if after, err := j.Size(ctx); before <= 0 || after <= before {
			t.Errorf("the size went from %d to %d (%v)", before, after, err)
		}
	})
}
