package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A copied stream is one stream with its listing. Its summary and parts are
// left out, since a server makes them again from the events.
type copied struct {
	kind, parent            string
	awake, listed           bool
	wake, expires, finished sql.NullInt64
	changed                 int64
	members                 []string
	events                  [][]byte
}

// Transfer copies every stream of the embedded database in dir into the
// PostgreSQL database at url, and returns how many there were. It is one
// transaction, which commits only if each stream reads back the same. No
// server may be using dir, whose streams stay where they are.
func Transfer(ctx context.Context, dir, url string, progress func(done, total int)) (streams int, err error) {
	if _, err := findSQLite(dir); err != nil {
		return 0, err
	}
	from, err := OpenSQLite(ctx, dir)
	if errors.Is(err, ErrInUse) {
		return 0, fmt.Errorf("%s: %w: stop it first, or its next moves would be left behind", dir, ErrInUse)
	} else if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	to, err := OpenPostgres(ctx, url)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, to.Close()) }()

	names, err := collect(ctx, from.db, scanName, `SELECT name FROM streams ORDER BY id`)
	if err != nil {
		return 0, err
	}
	return len(names), transact(ctx, to.db, func(tx *sql.Tx) error {
		// Plans made while the tables are empty must suit them when full.
		if _, err := tx.ExecContext(ctx, `SET LOCAL enable_seqscan = off`); err != nil {
			return err
		}
		for i, name := range names {
			if err := transferStream(ctx, from, to, tx, name); err != nil {
				return fmt.Errorf("nothing was copied: %s: %w", name, err)
			}
			progress(i+1, len(names))
		}
		if err := transferPush(ctx, from, tx); err != nil {
			return fmt.Errorf("nothing was copied: push subscriptions: %w", err)
		}
		if err := transferWatchKeys(ctx, from, tx); err != nil {
			return fmt.Errorf("nothing was copied: the keys of watch-only links: %w", err)
		}
		if err := transferItems(ctx, from, tx); err != nil {
			return fmt.Errorf("nothing was copied: certificates, reports and bars: %w", err)
		}
		if err := transferPeople(ctx, from, tx); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `ANALYZE streams, events, members`)
		return err
	})
}

func transferStream(ctx context.Context, from, to *Journal, tx *sql.Tx, name string) error {
	s, err := from.readCopy(ctx, from.db, name)
	if err != nil {
		return err
	}
	var created bool
	err = tx.QueryRowContext(ctx, `
		WITH s AS (
			INSERT INTO streams (name, kind, parent, awake, listed, expires, finished, changed, wake, length)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $11, cardinality($9::bytea[])) ON CONFLICT DO NOTHING RETURNING *
		), e AS (
			INSERT INTO events (stream, number, data)
			SELECT id, number, data FROM s, unnest($9::bytea[]) WITH ORDINALITY AS given (data, number)
		), m AS (
			INSERT INTO members (stream, guest, kind, finished, changed)
			SELECT id, guest, kind, finished IS NOT NULL, changed FROM s, unnest($10::text[]) AS guest
		)
		SELECT EXISTS (SELECT FROM s)`,
		name, s.kind, s.parent, s.awake, s.listed, s.expires, s.finished, s.changed, s.events, s.members, s.wake).Scan(&created)
	if err != nil {
		return err
	}
	if !created {
		return fmt.Errorf("PostgreSQL has a %s of this name already, perhaps from an earlier migration", s.kind)
	}
	back, err := to.readCopy(ctx, tx, name)
	if err == nil && !reflect.DeepEqual(s, back) {
		err = errors.New("it reads back differently from PostgreSQL")
	}
	return err
}

func (j *Journal) readCopy(ctx context.Context, from querier, name string) (s copied, err error) {
	if s.kind, s.events, err = loadStream(ctx, from, j.engine, name); err != nil {
		return s, err
	}
	guests, err := collect(ctx, from, func(rows *sql.Rows, guest *sql.NullString) error {
		return rows.Scan(&s.parent, &s.awake, &s.listed, &s.expires, &s.finished, &s.changed, &s.wake, guest)
	}, `
		SELECT parent, awake, listed, expires, streams.finished, streams.changed, wake, guest
		FROM streams LEFT JOIN members ON stream = id WHERE name = $1`, name)
	for _, guest := range guests {
		if guest.Valid {
			s.members = append(s.members, guest.String)
		}
	}
	slices.Sort(s.members)
	return s, err
}
