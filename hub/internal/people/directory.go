// Package people knows which browsers are one person. It joins them by codes,
// cuts one off, undoes a join, and keeps a person's name.
//
// Every node has the people with several browsers in memory, so that no request
// or move waits for the database to learn who is asking.
package people

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/store"
)

// RefreshInterval is how often a node of a cluster calls Refresh.
const RefreshInterval = 250 * time.Millisecond

// Config is what a Directory depends on.
type Config struct {
	Journal *store.Journal
	Now     func() time.Time
	Shared  bool // other nodes use the journal too
	// Rivals returns the refusal for two people who may not become one, or nil.
	Rivals func(ctx context.Context, a, b guest.Person) error
}

// Directory is the way to every person. It is safe for concurrent use.
type Directory struct {
	config Config
	// changing and refreshing each hold a token while one call does that.
	changing, refreshing chan struct{}
	revision             int64    // how far linked has been read; refreshing guards it
	seen                 sync.Map // the ids of the sightings that are yet to be stored

	mu        sync.RWMutex // guards the fields below
	linked    map[guest.ID]*entry
	followers map[guest.ID][]*func()
}

// entry is a browser of a person who has several.
type entry struct {
	person guest.Person
	record *record
}

// New returns the directory of a journal. It knows nobody until Refresh is called.
func New(config Config) *Directory {
	return &Directory{
		config: config, changing: make(chan struct{}, 1), refreshing: make(chan struct{}, 1),
		linked: map[guest.ID]*entry{}, followers: map[guest.ID][]*func(){},
	}
}

func (d *Directory) entry(id guest.ID) *entry {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.linked[id]
}

// Of returns the person of a guest id, from memory.
func (d *Directory) Of(id guest.ID) guest.Person {
	if e := d.entry(id); e != nil {
		return e.person
	}
	return guest.Alone(id)
}

// Active lists the browsers of a guest id's person that are not cut off.
func (d *Directory) Active(id guest.ID) []guest.ID {
	if e := d.entry(id); e != nil {
		return e.record.active()
	}
	return guest.Alone(id).IDs()
}

// Settled reports whether two ids are one person's, beyond any undo.
func (d *Directory) Settled(a, b guest.ID) bool {
	e := d.entry(a)
	return a == b || e != nil && e.record.settledWith(a, d.config.Now())[b]
}

// Follow calls changed, on another goroutine, whenever the person of a guest id
// changes. A call may still come after stop.
func (d *Directory) Follow(id guest.ID, changed func()) (stop func()) {
	if id == "" {
		return func() {}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.followers[id] = append(d.followers[id], &changed)
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if d.followers[id] = slices.DeleteFunc(d.followers[id], func(f *func()) bool { return f == &changed }); len(d.followers[id]) == 0 {
			delete(d.followers, id)
		}
	}
}

// Refresh reads the people that any node has written since the last call, and
// waits for their followers.
func (d *Directory) Refresh(ctx context.Context) error {
	var told sync.WaitGroup
	defer told.Wait()
	return inTurn(ctx, d.refreshing, func() error {
		rows, revision, err := d.config.Journal.PeopleSince(ctx, d.revision)
		if err != nil {
			return err
		}
		for _, data := range rows {
			r, err := decode(data)
			if err != nil {
				return err
			}
			for _, changed := range d.learn(r) {
				told.Go(*changed)
			}
		}
		d.revision = revision
		return nil
	})
}

// learn keeps a person in memory, and returns the followers to whom that is news.
func (d *Directory) learn(r *record) (followers []*func()) {
	r.Codes = nil
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, b := range r.Browsers {
		was, is := guest.Alone(b.ID), r.person(b.ID)
		if e := d.linked[b.ID]; e != nil {
			was = e.person
		}
		if was.CutOff != is.CutOff || !slices.Equal(was.Joined, is.Joined) {
			followers = append(followers, d.followers[b.ID]...)
		}
		if delete(d.linked, b.ID); len(is.Joined) > 0 {
			d.linked[b.ID] = &entry{person: is, record: r}
		}
	}
	return followers
}

func decode(data []byte) (*record, error) {
	var r record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("a stored person is damaged: %w", err)
	}
	return &r, nil
}

// inTurn runs work while it holds a channel's one token.
func inTurn(ctx context.Context, turn chan struct{}, work func() error) error {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
