package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// A Person is a row of people. The store does not read its Data.
type Person struct {
	ID      string
	Data    []byte
	Keys    []string  // what it is found by; only written
	Linked  bool      // every node keeps it in memory; only written
	Expires time.Time // when it is deleted, or zero; only written
}

// PeopleRevision counts the calls of SavePeople that have stored something.
func (j *Journal) PeopleRevision(ctx context.Context) (int64, error) {
	return only(ask(ctx, j, func(rows *sql.Rows, n *int64) error { return rows.Scan(n) }, `SELECT revision FROM people_revision`))
}

// PersonWith returns the person who has a key, or ErrNotFound.
func (j *Journal) PersonWith(ctx context.Context, key string) (Person, error) {
	return only(ask(ctx, j, func(rows *sql.Rows, p *Person) error { return rows.Scan(&p.ID, &p.Data) },
		`SELECT id, data FROM people WHERE id = (SELECT person FROM person_keys WHERE name = $1)`, key))
}

// PeopleSince returns the Data of the people written after a revision, and the
// latest revision among them. Since zero, it returns the linked ones alone.
func (j *Journal) PeopleSince(ctx context.Context, revision int64) (data [][]byte, latest int64, err error) {
	latest = revision
	scan := func(rows *sql.Rows, data *[]byte) error {
		var written int64
		err := rows.Scan(&written, data)
		latest = max(latest, written)
		return err
	}
	if revision == 0 {
		data, err = collect(ctx, j.db, scan, `SELECT revision, data FROM people WHERE linked`)
	} else {
		data, err = ask(ctx, j, scan, `SELECT revision, data FROM people WHERE revision > $1`, revision)
	}
	return data, latest, err
}

// SavePeople replaces some people with others, or returns ErrConflict if any
// person has been written since a revision. So changes take turns on all nodes,
// and revisions commit in order.
func (j *Journal) SavePeople(ctx context.Context, revision int64, replaced []string, people []Person) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	j.writing.Lock()
	defer j.writing.Unlock()
	return transact(ctx, j.db, func(tx *sql.Tx) error {
		if _, shared := j.engine.(*postgresEngine); shared {
			// A node that freezes must not keep the revision locked.
			if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = '3s'`); err != nil {
				return err
			}
		}
		err := tx.QueryRowContext(ctx, `UPDATE people_revision SET revision = revision + 1 WHERE revision = $1 RETURNING revision`,
			revision).Scan(&revision)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrConflict
		} else if err != nil {
			return err
		}
		list, args := among(replaced)
		if _, err := tx.ExecContext(ctx, `DELETE FROM people WHERE id IN `+list, args...); err != nil {
			return err
		}
		for _, p := range people {
			if err := insertPerson(ctx, tx, revision, p); err != nil {
				return err
			}
		}
		return nil
	})
}

func insertPerson(ctx context.Context, tx *sql.Tx, revision int64, p Person) error {
	expires := sql.NullInt64{Int64: p.Expires.UnixMicro(), Valid: !p.Expires.IsZero()}
	_, err := tx.ExecContext(ctx, `INSERT INTO people (id, revision, linked, expires, data) VALUES ($1, $2, $3, $4, $5)`,
		p.ID, revision, p.Linked, expires, p.Data)
	if err != nil {
		return err
	}
	rows, args := pairedWith(p.Keys, p.ID)
	_, err = tx.ExecContext(ctx, `INSERT INTO person_keys (name, person) VALUES `+rows, args...)
	return err
}

func (j *Journal) forgetPeople(ctx context.Context, now time.Time) error {
	return j.exec(ctx, `DELETE FROM people WHERE expires <= $1`, now.UnixMicro())
}

// SharedStreams lists up to a limit of the streams of a kind, finished or not as
// asked, that have members among both of two sets of guests.
func (j *Journal) SharedStreams(ctx context.Context, kind string, finished bool, some, others []string, limit int) ([]string, error) {
	first, args := among(some, kind, limit, finished)
	second, args := among(others, args...)
	return j.names(ctx, `
		SELECT name FROM streams WHERE id IN (
			SELECT a.stream FROM members AS a JOIN members AS b ON b.stream = a.stream AND b.guest IN `+second+`
			WHERE a.guest IN `+first+` AND a.kind = $1 AND a.finished = $3)
		ORDER BY changed DESC LIMIT $2`, args...)
}
