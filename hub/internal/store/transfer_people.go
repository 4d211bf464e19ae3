package store

import (
	"context"
	"database/sql"
	"fmt"
)

// transferPeople copies the people and the guests' names, as one new revision.
func transferPeople(ctx context.Context, from *Journal, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, `UPDATE people_revision SET revision = revision + 1`); err != nil {
		return err
	}
	for _, table := range []struct{ read, write string }{
		{`SELECT id, linked, expires, data FROM people`,
			`INSERT INTO people (id, linked, expires, data, revision) SELECT $1, $2::bigint <> 0, $3, $4, revision FROM people_revision`},
		{`SELECT name, person FROM person_keys`, `INSERT INTO person_keys (name, person) VALUES ($1, $2)`},
		{`SELECT id, name, named, seen FROM guests`, `INSERT INTO guests (id, name, named, seen) VALUES ($1, $2, $3, $4)`},
	} {
		if err := copyRows(ctx, from, tx, table.read, table.write); err != nil {
			return fmt.Errorf("nothing was copied: joined browsers and names: %w", err)
		}
	}
	return nil
}

// copyRows runs a statement with the columns of each row of a query.
func copyRows(ctx context.Context, from *Journal, tx *sql.Tx, query, statement string) error {
	_, err := collect(ctx, from.db, func(rows *sql.Rows, _ *struct{}) error {
		values, err := scanValues(rows)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, statement, values...)
		return err
	}, query)
	return err
}

// scanValues reads a row of any columns.
func scanValues(rows *sql.Rows) ([]any, error) {
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	return values, rows.Scan(targets...)
}
