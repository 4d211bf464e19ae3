package people

import (
	"context"
	"time"

	"siam/hub/internal/guest"
)

// Overview is a person as one of their browsers sees them.
type Overview struct {
	Browsers []Browser // those not cut off, the caller's first; none if it is cut off
	Joins    []Join    // those that the caller may undo, oldest first
	Recovery time.Time // when the newest recovery link that holds was made, or zero
}

// Browser is one of a person's browsers.
type Browser struct {
	ID    string
	Agent Agent
	Seen  time.Time
	// UndoUntil is until when it could undo a join if the caller cut it off, or zero.
	UndoUntil time.Time
}

// Join is a join that can be undone.
type Join struct {
	ID        string
	Other     Agent // the browser at its far end
	At, Until time.Time
}

// Overview lists a browser's person.
func (d *Directory) Overview(ctx context.Context, by Visitor) (Overview, error) {
	var o Overview
	r, err := (&reading{journal: d.config.Journal}).of(ctx, by.ID)
	if err != nil {
		return o, err
	}
	now := d.config.Now()
	o.Joins = r.undoable(by.ID, now)
	if r.isCutOff(by.ID) {
		return o, nil
	}
	seen, err := d.config.Journal.Seen(ctx, r.person(by.ID).Strings())
	o.Browsers = []Browser{{ID: aliasOf(by.ID), Agent: by.Agent, Seen: now}}
	for _, id := range r.active() {
		if id != by.ID {
			o.Browsers = append(o.Browsers, r.describe(id, by.ID, seen[string(id)], now))
		}
	}
	for _, c := range r.Codes {
		if c.Recovery && r.holds(c, now) {
			o.Recovery = time.UnixMilli(c.MadeMs)
		}
	}
	return o, err
}

func (r *record) undoable(by guest.ID, now time.Time) (joins []Join) {
	for i, j := range r.Joins {
		if r.mayUndo(by, i, now) {
			other := j.Maker
			if r.sideOf(by, i)[other] {
				other = j.Taker
			}
			joins = append(joins, Join{j.id(), r.browser(other).Agent, time.UnixMilli(j.AtMs), j.undoUntil()})
		}
	}
	return joins
}

func (r *record) describe(id, to guest.ID, seen, now time.Time) Browser {
	b := Browser{ID: aliasOf(id), Agent: r.browser(id).Agent, Seen: seen}
	for i, j := range r.Joins {
		if at := time.UnixMilli(j.AtMs); (j.Maker == id || j.Taker == id) && at.After(b.Seen) {
			b.Seen = at
		}
		if r.mayUndo(id, i, now) && !r.sideOf(id, i)[to] {
			b.UndoUntil = j.undoUntil()
		}
	}
	return b
}
