package store

import (
	"testing"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/index"
)

func TestTheTimeWithoutASignOfLifeIsAnOutage(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx, now := t.Context(), noon
		serve := func(d time.Duration) {
			for until := now.Add(d); now.Before(until); {
				now = now.Add(SignInterval)
				must(t, j.SignOfLife(ctx, now))
			}
		}
		wantLost := func(want time.Duration) {
			t.Helper()
			outages, err := j.Outages(ctx, noon, now)
			must(t, err)
			if got := clock.Lost(outages, noon); got != want {
				t.Fatalf("%v are lost, want %v", got, want)
			}
		}
		must(t, j.SignOn(ctx, now))
		serve(2 * time.Minute) // with no deadline, and so with few signs
		create(t, j, "a", index.Listing{Awake: true})
		serve(30 * time.Second)
		wantLost(0)

		now = now.Add(time.Hour) // frozen
		wantLost(time.Hour)
		must(t, j.RecordOutage(ctx, clock.Outage{Began: now.Add(-time.Minute), Ended: now}))
		must(t, j.SignOfLife(ctx, now))
		serve(30 * time.Second)
		wantLost(time.Hour)

		now = now.Add(time.Second)
		must(t, j.SignOff(ctx, now))
		now = now.Add(2 * time.Second)
		must(t, j.SignOn(ctx, now))
		wantLost(time.Hour + 2*time.Second)

		serve(30 * time.Second)
		now = now.Add(time.Second) // killed, and back before the next sign was due
		must(t, j.SignOn(ctx, now))
		wantLost(time.Hour + 3*time.Second)
	})
}
