package store

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A slowDisk commits a batch each time that it is given an outcome.
type slowDisk struct {
	outcomes chan error
	batches  []int
}

func (d *slowDisk) commit(writes []Write, _ time.Time) ([]bool, error) {
	d.batches = append(d.batches, len(writes))
	return slices.Repeat([]bool{true}, len(writes)), <-d.outcomes
}

func TestWaitingWritesShareACommitAndItsFate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &slowDisk{outcomes: make(chan error)}
		q := startQueue(disk.commit)
		defer q.stop()
		results := make(chan error, 99)
		for range 10 {
			go func() { results <- q.append(Write{}) }()
			synctest.Wait()
		}
		if len(results) > 0 {
			t.Fatal("a write was confirmed before its commit")
		}
		disk.outcomes <- nil
		must(t, <-results)
		broken := errors.New("broken")
		disk.outcomes <- broken
		for range 9 {
			wantError(t, <-results, broken)
		}
		if !slices.Equal(disk.batches, []int{1, 9}) {
			t.Errorf("committed batches of %v, want 1 and 9", disk.batches)
		}
	})
}

func TestAHungDiskReleasesItsWriters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &slowDisk{outcomes: make(chan error)}
		q := startQueue(disk.commit)
		began := time.Now()
		var wg sync.WaitGroup
		for range 3 {
			wg.Go(func() {
				if err := q.append(Write{}); !errors.Is(err, ErrUncertain) {
					t.Errorf("a write to a hung disk got %v", err)
				}
			})
			synctest.Wait()
		}
		wg.Wait()
		if waited := time.Since(began); waited != patience {
			t.Errorf("writers waited %v, want %v", waited, patience)
		}
		close(disk.outcomes)
		must(t, q.append(Write{}))
		q.stop()
		if !slices.Equal(disk.batches, []int{1, 1}) {
			t.Errorf("committed batches of %v, so writes that were given up reached the disk", disk.batches)
		}
	})
}

func TestOnlyABusyQueueRests(t *testing.T) {
	for name, test := range map[string]struct {
		writes int
		every  time.Duration
		want   time.Duration
	}{
		"lone writes":           {1, time.Millisecond, 0},
		"a flurry now and then": {32, time.Second / 2, 0},
		"a steady stream":       {5, 5 * time.Millisecond, 1500 * time.Microsecond},
		"a crowd":               {200, 10 * time.Millisecond, 5 * time.Millisecond},
	} {
		var recent traffic
		var rest time.Duration
		for i, now := 0, time.Now(); i < 100; i, now = i+1, now.Add(test.every) {
			rest = recent.restAfter(test.writes, now)
		}
		if rest != test.want {
			t.Errorf("%s: it rests for %s, want %s", name, rest, test.want)
		}
	}
}
