// Package streamtest stands in for the store and the system's clock in tests of
// rooms and parties, which run in a synctest bubble.
package streamtest

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/index"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
)

// Journal keeps streams in memory. It outlives a Server, and so holds the state
// of the system's clock too. Its zero value is ready.
type Journal struct {
	mu      sync.Mutex
	streams map[string]stored
	outages []clock.Outage
	stopped time.Time
	offset  atomic.Int64 // of the system's clock from the bubble's
}

type stored struct {
	kind    string
	listing index.Listing
	wake    time.Time
	events  [][]byte
}

// Append stores a write, or returns store.ErrConflict.
func (j *Journal) Append(_ context.Context, w store.Write) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	s := j.streams[w.Stream]
	if len(s.events) != w.Expect {
		return store.ErrConflict
	}
	if w.Expect == 0 {
		s.kind = w.Index.Kind
	}
	if w.Index != nil {
		s.listing = *w.Index
	}
	s.events, s.wake = append(s.events, w.Events...), w.Summary.Wake
	if j.streams == nil {
		j.streams = map[string]stored{}
	}
	j.streams[w.Stream] = s
	return nil
}

// Load returns a stream's kind and events.
func (j *Journal) Load(_ context.Context, id string) (string, [][]byte, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	s, found := j.streams[id]
	if !found {
		return "", nil, store.ErrNotFound
	}
	return s.kind, slices.Clip(s.events), nil
}

// Outages lists the times between one Server and the next, and those that a Server noticed.
func (j *Journal) Outages(context.Context, time.Time, time.Time) ([]clock.Outage, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.outages), nil
}

// Events returns a stream's events.
func (j *Journal) Events(id string) [][]byte {
	_, events, _ := j.Load(context.Background(), id)
	return events
}

// Len is the number of streams.
func (j *Journal) Len() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.streams)
}

// Awake lists the streams of a kind that a server would load unasked.
func (j *Journal) Awake(kind string) (ids []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for id, s := range j.streams {
		if s.kind == kind && (s.listing.Awake || !s.wake.IsZero() && s.wake.Sub(j.Now()) <= index.WakeAhead) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Now is the system's clock.
func (j *Journal) Now() time.Time { return time.Now().Add(time.Duration(j.offset.Load())) }

// Jump moves the system's clock while no timer runs. To the server, that is how
// a sleep, a freeze and a stepped clock all look.
func (j *Journal) Jump(by time.Duration) { j.offset.Add(int64(by)) }

func (j *Journal) record(o clock.Outage) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.outages = append(j.outages, o)
}

func (j *Journal) memory() *Journal { return j }

// Disk is a Journal, or a type that embeds one to make it fail.
type Disk interface {
	stream.Journal
	memory() *Journal
}

// Server is one run of a server's clock on a Disk.
type Server struct {
	Config  stream.Config
	journal *Journal
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start begins a run. Watch must follow.
func Start(disk Disk) *Server {
	j := disk.memory()
	if !j.stopped.IsZero() {
		j.record(clock.Outage{Began: j.stopped, Ended: j.Now()})
	}
	return &Server{journal: j, Config: stream.Config{Journal: disk, Clock: clock.New(j.Now), Log: slog.New(slog.DiscardHandler)}}
}

// Watch runs the clock until Stop, and calls each of pokes after an outage.
func (s *Server) Watch(pokes ...func()) {
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() {
		s.Config.Clock.Run(ctx, func(o clock.Outage) {
			s.journal.record(o)
			for _, poke := range pokes {
				poke()
			}
		})
	})
}

// Stop ends the run.
func (s *Server) Stop() {
	s.stop()
	s.running.Wait()
	s.journal.stopped = s.journal.Now()
}
