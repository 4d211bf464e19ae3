package store

import (
	"context"
	"database/sql"
)

// Length returns how many events a stream has, or ErrNotFound.
func (j *Journal) Length(ctx context.Context, stream string) (int, error) {
	if !isName(stream) {
		return 0, ErrNotFound
	}
	scan := func(rows *sql.Rows, length *int) error { return rows.Scan(length) }
	return only(ask(ctx, j, scan, `SELECT length FROM streams WHERE name = $1`, stream))
}
