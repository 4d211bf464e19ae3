package people

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/store"
)

const (
	// changePatience bounds a change, with its wait for others and its retries.
	changePatience = 10 * time.Second
	// loneLife is how long the row of a single browser with no recovery link is
	// kept. It outlasts the codes, and tells a node that was away of an undo.
	loneLife = 7 * 24 * time.Hour
)

// reading is the people that one change has read, and so replaces.
type reading struct {
	journal *store.Journal
	rows    []string
}

// find returns the person who has a key, or nil.
func (in *reading) find(ctx context.Context, key string) (*record, error) {
	row, err := in.journal.PersonWith(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	in.rows = append(in.rows, row.ID)
	return decode(row.Data)
}

// of returns a browser's person, even if it is cut off.
func (in *reading) of(ctx context.Context, id guest.ID) (*record, error) {
	if id == "" {
		return nil, errNoToken
	}
	r, err := in.find(ctx, string(id))
	if r == nil && err == nil {
		r = alone(id)
	}
	return r, err
}

// caller returns the person of a browser that is not cut off. The node's memory
// may lag, and two browsers must not cut each other off at once.
func (in *reading) caller(ctx context.Context, id guest.ID) (*record, error) {
	r, err := in.of(ctx, id)
	if err == nil && r.isCutOff(id) {
		return nil, ErrCutOff
	}
	return r, err
}

// decision returns the people who replace those that it reads.
type decision func(ctx context.Context, in *reading, now time.Time) ([]*record, error)

// change stores a decision, which it takes again if another node writes first.
func (d *Directory) change(ctx context.Context, decide decision) error {
	ctx, cancel := context.WithTimeout(ctx, changePatience)
	defer cancel()
	return inTurn(ctx, d.changing, func() error {
		for {
			if err := d.tryChange(ctx, decide); !errors.Is(err, store.ErrConflict) {
				return err
			}
		}
	})
}

func (d *Directory) tryChange(ctx context.Context, decide decision) error {
	journal, now := d.config.Journal, d.config.Now()
	revision, err := journal.PeopleRevision(ctx)
	if err != nil {
		return err
	}
	in := &reading{journal: journal}
	people, err := decide(ctx, in, now)
	if err != nil {
		return err
	}
	rows := make([]store.Person, len(people))
	for i, r := range people {
		if rows[i], err = r.row(now); err != nil {
			return err
		}
	}
	return journal.SavePeople(ctx, revision, in.rows, rows)
}

// regroup is change for a decision that alters who is who. It returns once this
// node's sockets have heard of it, and the other nodes have had time to.
func (d *Directory) regroup(ctx context.Context, decide decision) error {
	if err := d.change(ctx, decide); err != nil {
		return err
	}
	heard := time.After(2 * RefreshInterval)
	// The change is stored, so it has succeeded. The next Refresh mends a failure of this one.
	_ = d.Refresh(context.WithoutCancel(ctx))
	if d.config.Shared {
		select {
		case <-heard:
		case <-ctx.Done():
		}
	}
	return nil
}

func (r *record) row(now time.Time) (store.Person, error) {
	data, err := json.Marshal(r)
	row := store.Person{ID: string(r.Browsers[0].ID), Data: data, Linked: len(r.Browsers) > 1}
	for _, b := range r.Browsers {
		row.Keys = append(row.Keys, string(b.ID))
	}
	for _, c := range r.Codes {
		row.Keys = append(row.Keys, c.Digest)
	}
	if !row.Linked && !slices.ContainsFunc(r.Codes, func(c code) bool { return c.Recovery }) {
		row.Expires = now.Add(loneLife)
	}
	return row, err
}
