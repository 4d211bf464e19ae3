package store

import (
	"context"
	"database/sql"
	"time"
)

// An Item is a small text that belongs to the site as a whole, such as a certificate.
type Item struct{ Name, Value string }

// Items is one kind of Item. An expired one is as good as gone.
type Items struct {
	journal *Journal
	kind    string
}

// Items returns the items of a kind. The kind's name is stored.
func (j *Journal) Items(kind string) Items { return Items{j, kind} }

const (
	insertItem = `
		INSERT INTO items (kind, name, value, expires) VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, name) DO UPDATE SET value = $3, expires = $4`
	liveItems = ` FROM items WHERE kind = $1 AND (expires IS NULL OR expires > $2)`
)

// Put stores an item in place of any with its name. A zero expiry keeps it.
func (i Items) Put(ctx context.Context, item Item, expires time.Time) error {
	return i.journal.exec(ctx, insertItem, i.kind, item.Name, item.Value, micros(expires))
}

// Get returns an item's value, or ErrNotFound.
func (i Items) Get(ctx context.Context, name string) (string, error) {
	if !isName(name) {
		return "", ErrNotFound
	}
	return only(i.journal.names(ctx, `SELECT value`+liveItems+` AND name = $3`, i.kind, time.Now().UnixMicro(), name))
}

// Take deletes an item and returns its value, or ErrNotFound. Of several callers, one gets it.
func (i Items) Take(ctx context.Context, name string) (string, error) {
	if !isName(name) {
		return "", ErrNotFound
	}
	return only(i.journal.change(ctx, `DELETE`+liveItems+` AND name = $3 RETURNING value`, i.kind, time.Now().UnixMicro(), name))
}

// Delete removes an item, if there is one.
func (i Items) Delete(ctx context.Context, name string) error {
	if !isName(name) {
		return nil
	}
	return i.journal.exec(ctx, `DELETE FROM items WHERE kind = $1 AND name = $2`, i.kind, name)
}

// All lists the items by name.
func (i Items) All(ctx context.Context) ([]Item, error) {
	return ask(ctx, i.journal, func(rows *sql.Rows, item *Item) error { return rows.Scan(&item.Name, &item.Value) },
		`SELECT name, value`+liveItems+` ORDER BY name`, i.kind, time.Now().UnixMicro())
}

// Clear deletes them all.
func (i Items) Clear(ctx context.Context) error {
	return i.journal.exec(ctx, `DELETE FROM items WHERE kind = $1`, i.kind)
}

func (j *Journal) forgetItems(ctx context.Context, now time.Time) error {
	return j.exec(ctx, `DELETE FROM items WHERE expires <= $1`, now.UnixMicro())
}

func transferItems(ctx context.Context, from *Journal, tx *sql.Tx) error {
	return copyRows(ctx, from, tx, `SELECT kind, name, value, expires FROM items`,
		`INSERT INTO items (kind, name, value, expires) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`)
}
