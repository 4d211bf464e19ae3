package store

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"siam/hub/internal/index"
)

var noon = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

func TestSweepDeletesWhatIsDue(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		create(t, j, "expired", index.Listing{Expires: noon, Members: []string{"ada"}})
		create(t, j, "waiting", index.Listing{Expires: noon.Add(time.Second)})
		create(t, j, "running", index.Listing{})
		create(t, j, "old", index.Listing{Finished: noon.Add(-48 * time.Hour), Members: []string{"ada"}})
		create(t, j, "recent", index.Listing{Finished: noon.Add(-time.Hour)})
		must(t, j.Append(t.Context(), write("old", 1, "one two", nil)))

		wantNames(t, "expired")(j.Sweep(t.Context(), noon, 0))
		wantNames(t, "old")(j.Sweep(t.Context(), noon, 24*time.Hour))
		if events, members := count(t, j, "events"), count(t, j, "members"); events != 3 || members != 0 {
			t.Errorf("%d events and %d members are left, want 3 and 0", events, members)
		}
		wantError(t, j.Append(t.Context(), write("old", 3, "late", nil)), ErrConflict)
	})
}

func TestSweepSparesAStreamThatWasJustKept(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		const streams = 4 * sweepStep
		for i := range streams {
			create(t, j, fmt.Sprint(i), index.Listing{Expires: noon})
		}
		results := make([]error, streams)
		var wg sync.WaitGroup
		for i := range streams {
			wg.Go(func() { results[i] = j.Append(t.Context(), write(fmt.Sprint(i), 1, "played", &index.Listing{})) })
		}
		deleted, err := j.Sweep(t.Context(), noon, 0)
		wg.Wait()
		must(t, err)
		for i, err := range results {
			if gone := slices.Contains(deleted, fmt.Sprint(i)); gone != errors.Is(err, ErrConflict) {
				t.Fatalf("stream %d: deleted is %t, and its write got %v", i, gone, err)
			} else if !gone {
				wantEvents(t, j, fmt.Sprint(i), "opened played")
			}
		}
	})
}

func TestSweepGoesPastOneStep(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		for i := range sweepStep + 1 {
			create(t, j, fmt.Sprint(i), index.Listing{Expires: noon})
		}
		deleted, err := j.Sweep(t.Context(), noon, 0)
		must(t, err)
		if len(deleted) != sweepStep+1 {
			t.Errorf("swept %d streams, want %d", len(deleted), sweepStep+1)
		}
	})
}

func TestDeletionsAreToldOnce(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		for _, stream := range []string{"a", "b", "c"} {
			create(t, j, stream, index.Listing{})
		}
		must(t, j.Delete(t.Context(), "a"))
		deletions, err := j.Deletions(t.Context())
		must(t, err)
		must(t, j.Delete(t.Context(), "c"))
		wantError(t, j.Delete(t.Context(), "c"), ErrNotFound)
		wantNames(t, "c")(deletions.Next(t.Context()))
		wantNames(t, "")(deletions.Next(t.Context()))
		wantEvents(t, j, "b", "opened")
	})
}
