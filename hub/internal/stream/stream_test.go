package stream_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/index"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
	"siam/hub/internal/stream/event"
	"siam/hub/internal/stream/streamtest"
)

// tally is the smallest journalled value.
type tally struct{ total int }

type change interface{ apply(*tally) }

type (
	added        struct{ N int }
	cursed       struct{}
	unregistered struct{ added }
)

func (c added) apply(t *tally) { t.total += c.N }
func (cursed) apply(*tally)    { panic("it does not apply") }

func (t *tally) Apply(e event.Event[change]) { e.Change.apply(t) }
func (t *tally) Clone() *tally               { return new(*t) }
func (t *tally) Index() index.Listing        { return index.Listing{Listed: t.total > 9} }
func (t *tally) Summary(*tally) index.Summary {
	return index.Summary{Head: t.total}
}
func (*tally) WaitingSince() time.Time { return time.Time{} }

var tallies = &stream.Kind[*tally, change]{
	Name: "tally", New: func(string) *tally { return &tally{} }, Missing: errors.New("no such tally"),
	Codec: event.NewCodec(map[string]change{"added": added{}, "cursed": cursed{}}),
}

// disk keeps its writes for the test to see, and fails while it has a fault.
type disk struct {
	streamtest.Journal
	writes []store.Write
	fault  error
}

func (d *disk) Append(ctx context.Context, w store.Write) error {
	if d.fault != nil {
		return d.fault
	}
	d.writes = append(d.writes, w)
	return d.Journal.Append(ctx, w)
}

type owner struct{ stopped error }

func (*owner) Context() context.Context { return context.Background() }
func (o *owner) Stop(why error)         { o.stopped = why }

func events(changes ...change) []event.Event[change] { return event.Stamp(time.Now(), changes) }

func open(t *testing.T) (*stream.Stream[*tally, change], *disk, *owner) {
	d, o := &disk{}, &owner{}
	if _, err := tallies.CreateAs(t.Context(), d, "a", events(added{1})); err != nil {
		t.Fatal(err)
	}
	s, err := tallies.Load(&streamtest.Start(d).Config, o, "a", nil)
	if err != nil {
		t.Fatal(err)
	}
	d.writes = nil
	return s, d, o
}

func TestEventsAndIndexRowsAreOneWrite(t *testing.T) {
	s, d, _ := open(t)
	before := s.Value()
	if err := errors.Join(s.Commit(events(added{2}), nil), s.Commit(events(added{3}, added{4}), nil)); err != nil {
		t.Fatal(err)
	}
	if len(d.writes) != 2 || d.writes[0].Index != nil || !d.writes[1].Index.Listed || string(d.writes[1].Summary.Head) != "10" {
		t.Errorf("the writes are %+v", d.writes)
	}
	if before.total != 1 || s.Value().total != 10 {
		t.Errorf("the value went from %d to %d", before.total, s.Value().total)
	}
}

func TestAFaultyEventIsNeverWritten(t *testing.T) {
	s, d, _ := open(t)
	if err := s.Commit(events(added{1}, unregistered{}), nil); err == nil || !strings.Contains(err.Error(), "unregistered has no kind") {
		t.Errorf("an unregistered event gives %v", err)
	}
	if err := actor.Contain(func() { _ = s.Commit(events(added{1}, cursed{}), nil) }); err == nil {
		t.Error("an event that does not apply was taken")
	}
	if len(d.writes) != 0 || s.Value().total != 1 {
		t.Errorf("%d writes, and a total of %d", len(d.writes), s.Value().total)
	}
}

func TestAFailedWriteChangesNothingAndIsAnOutage(t *testing.T) {
	s, d, _ := open(t)
	d.fault = errors.New("the disk is full")
	if s.Commit(events(added{1}), nil) == nil || s.Value().total != 1 || s.Retry().End().IsZero() {
		t.Fatalf("the total is %d, and the retry at %v", s.Value().total, s.Retry())
	}
	var outages []stream.Outage
	mend := func() error {
		return s.Recover(time.Now(), func(o stream.Outage) error {
			outages = append(outages, o)
			return nil
		})
	}
	if mend() == nil {
		t.Error("the outage ended with the disk still full")
	}
	d.fault = nil
	if err := errors.Join(mend(), mend()); err != nil || len(outages) != 2 || outages[1].Began != outages[0].Began || !s.Retry().End().IsZero() {
		t.Errorf("the outages are %v: %v", outages, err)
	}
}

func TestAStreamThatTheJournalHasLeftBehindStopsItsOwner(t *testing.T) {
	s, d, o := open(t)
	d.fault = store.ErrConflict
	if err := s.Commit(events(added{1}), nil); !errors.Is(err, stream.ErrReloading) || !errors.Is(o.stopped, actor.ErrEvicted) {
		t.Errorf("the commit gives %v, and the owner %v", err, o.stopped)
	}
}
