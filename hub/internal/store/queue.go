package store

import (
	"math"
	"sync"
	"time"
)

const (
	// A queue is busy while it gets busyWrites in about busySpan.
	busyWrites = 50
	busySpan   = 100 * time.Millisecond
)

// traffic is how many writes a queue has had of late. Each counts for less as it ages.
type traffic struct {
	writes float64
	at     time.Time
}

// restAfter is how long a queue rests after committing so many writes. A commit
// costs far more than a write, so a short wait for company makes each write
// cheap, and the busier the queue the more it saves. A lone write never waits,
// and nor does one that follows a single flurry.
func (t *traffic) restAfter(writes int, now time.Time) time.Duration {
	t.writes, t.at = t.writes*math.Exp(-float64(now.Sub(t.at))/float64(busySpan))+float64(writes), now
	if writes < 2 || t.writes < busyWrites {
		return 0
	}
	return min(time.Millisecond+time.Duration(writes)*100*time.Microsecond, 5*time.Millisecond)
}

// A batch is the writes that share one transaction and one fsync.
type batch struct {
	writes   []Write
	deadline time.Time
	overdue  *time.Timer

	once   sync.Once
	done   chan struct{} // closed once stored and err are set
	stored []bool
	err    error
}

func (b *batch) settle(stored []bool, err error) {
	b.once.Do(func() {
		b.stored, b.err = stored, err
		close(b.done)
	})
}

// A queue gathers writes into batches, which its goroutine commits in turn.
type queue struct {
	commit  func([]Write, time.Time) ([]bool, error)
	wake    chan struct{}
	stopped chan struct{}

	mu      sync.Mutex
	filling *batch
	closed  bool
	last    int // how many writes the last batch had
}

func startQueue(commit func([]Write, time.Time) ([]bool, error)) *queue {
	q := &queue{commit: commit, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	go q.run()
	return q
}

func (q *queue) append(w Write) error {
	q.mu.Lock()
	if q.closed {
		q.mu.Unlock()
		return errClosed
	}
	if q.filling == nil {
		q.open()
	}
	b, place := q.filling, len(q.filling.writes)
	b.writes = append(b.writes, w)
	q.mu.Unlock()

	<-b.done
	if b.err == nil && !b.stored[place] {
		return ErrConflict
	}
	return b.err
}

// open starts a batch. The caller holds q.mu.
func (q *queue) open() {
	b := &batch{deadline: time.Now().Add(patience), done: make(chan struct{}), writes: make([]Write, 0, q.last)}
	// A hung disk cannot be interrupted, so writers are released without it. The
	// wait runs in steps, so that a freeze of this process uses up only one of them.
	const steps = 4
	waited := 0
	b.overdue = time.AfterFunc(patience/steps, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if waited++; waited < steps {
			b.overdue.Reset(patience / steps)
			return
		}
		if q.filling == b {
			q.filling = nil
		}
		b.settle(nil, ErrUncertain)
	})
	q.filling = b
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *queue) run() {
	defer close(q.stopped)
	var recent traffic
	for range q.wake {
		q.mu.Lock()
		b := q.filling
		if b == nil {
			q.mu.Unlock()
			continue
		}
		q.filling, q.last = nil, len(b.writes)
		q.mu.Unlock()
		b.settle(q.commit(b.writes, b.deadline))
		b.overdue.Stop()
		time.Sleep(recent.restAfter(len(b.writes), time.Now()))
	}
}

// stop refuses new writes and waits for the queued ones.
func (q *queue) stop() {
	q.mu.Lock()
	q.closed = true
	close(q.wake)
	q.mu.Unlock()
	<-q.stopped
}
