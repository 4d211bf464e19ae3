package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// deletedKind is the kind of the items that name the deleted streams that had a
// Parent, which would otherwise take one for a stream that it has yet to create.
const deletedKind = "deleted"

// AnyLength lets DeleteAt delete a stream however long it is.
const AnyLength = -1

// Delete removes a stream with its events, or returns ErrNotFound.
func (j *Journal) Delete(ctx context.Context, stream string) error {
	return j.DeleteAt(ctx, stream, AnyLength)
}

// DeleteAt is Delete for a stream of a length. One that has grown is ErrNotFound.
func (j *Journal) DeleteAt(ctx context.Context, stream string, length int) error {
	if !isName(stream) {
		return ErrNotFound
	}
	const theStream = ` FROM streams WHERE name = $1 AND $2 IN (length, -1)`
	err := j.exec(ctx, `INSERT INTO items (kind, name, value) SELECT '`+deletedKind+`', name, parent`+theStream+
		` AND parent <> '' ON CONFLICT DO NOTHING`, stream, length)
	if err != nil {
		return err
	}
	_, err = only(j.change(ctx, `DELETE`+theStream+` RETURNING name`, stream, length))
	return err
}

// WasDeleted reports whether Delete has removed a stream that had a Parent.
func (j *Journal) WasDeleted(ctx context.Context, stream string) (bool, error) {
	_, err := j.Items(deletedKind).Get(ctx, stream)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Unfinished lists the streams of a kind that nothing will finish or delete by
// itself, and whose listing has not changed since a time.
func (j *Journal) Unfinished(ctx context.Context, kind string, since time.Time) ([]string, error) {
	return collect(ctx, j.db, scanName, `
		SELECT name FROM streams
		WHERE kind = $1 AND finished IS NULL AND expires IS NULL AND wake IS NULL AND NOT awake AND changed <= $2 ORDER BY id`,
		kind, since.UnixMicro())
}

// Replace deletes a stream of a length and creates it anew with w, in one
// transaction, or returns ErrConflict. Servers see a deletion, and load it again.
func (j *Journal) Replace(ctx context.Context, length int, w Write) error {
	w.Expect = 0
	if err := w.check(); err != nil {
		return err
	}
	j.writing.Lock()
	defer j.writing.Unlock()
	return j.engine.replace(ctx, length, w)
}

const deleteAtLength = `DELETE FROM streams WHERE name = $1 AND length = $2`

func (e *sqliteEngine) replace(ctx context.Context, length int, w Write) error {
	if _, err := e.begin.Exec(); err != nil {
		return err
	}
	defer func() { _, _ = e.rollback.Exec() }() // which fails after the commit
	if _, err := e.writer.ExecContext(ctx, deleteAtLength, w.Stream, length); err != nil {
		return err
	}
	if stored, err := e.write(w); err != nil {
		return err
	} else if !stored {
		return ErrConflict
	}
	_, err := e.end.Exec()
	return err
}

func (e *postgresEngine) replace(ctx context.Context, length int, w Write) error {
	batch, err := encodeBatch([]Write{w})
	if err != nil {
		return err
	}
	return transact(ctx, e.db, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, deleteAtLength, w.Stream, length); err != nil {
			return err
		}
		var stored bool
		err := tx.QueryRowContext(ctx, `SELECT append_write($1::jsonb -> 0)`, batch).Scan(&stored)
		if err == nil && !stored {
			return ErrConflict
		}
		return err
	})
}
