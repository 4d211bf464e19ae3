package store

import (
	"context"
	"database/sql"
	"time"
)

// Named returns the items that have one of some names.
func (i Items) Named(ctx context.Context, names []string) ([]Item, error) {
	list, args := among(names, i.kind, time.Now().UnixMicro())
	return ask(ctx, i.journal, func(rows *sql.Rows, item *Item) error { return rows.Scan(&item.Name, &item.Value) },
		`SELECT name, value`+liveItems+` AND name IN `+list+` ORDER BY name`, args...)
}

// Swap stores an item for good if there is none of its name, or if that one
// still has the value was. Otherwise it returns ErrConflict.
func (i Items) Swap(ctx context.Context, item Item, was string) error {
	stored, err := i.journal.change(ctx, `
		INSERT INTO items (kind, name, value) VALUES ($1, $2, $3)
		ON CONFLICT (kind, name) DO UPDATE SET value = $3, expires = NULL WHERE items.value = $4
		RETURNING name`, i.kind, item.Name, item.Value, was)
	if err == nil && len(stored) == 0 {
		return ErrConflict
	}
	return err
}
