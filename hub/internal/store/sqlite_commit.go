package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"siam/hub/internal/index"
)

// sqliteEngine commits on a connection of its own, with prepared statements.
// The journal's queue owns it.
type sqliteEngine struct {
	db     *sql.DB
	writer *sql.Conn
	files  *sqliteFiles
	unlock func() error
	// changed is the last index change's time. It only rises, so that lists
	// keep their order within one tick of the clock.
	changed int64

	prepared                        []*sql.Stmt
	begin, end, rollback            *sql.Stmt
	create, link, advance, confirm  *sql.Stmt
	reindex, clearMembers, addGuest *sql.Stmt
	setPart, clearPart, addToPart   *sql.Stmt
}

func newSQLiteEngine(ctx context.Context, db *sql.DB, files *sqliteFiles, unlock func() error) (*sqliteEngine, error) {
	writer, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	e := &sqliteEngine{db: db, writer: writer, files: files, unlock: unlock}
	for statement, query := range map[**sql.Stmt]string{
		&e.begin:    `BEGIN IMMEDIATE`,
		&e.end:      `COMMIT`,
		&e.rollback: `ROLLBACK`,
		&e.create:   `INSERT INTO streams (name, kind, parent, summary) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		&e.link:     `INSERT OR FAIL INTO events (previous, data) SELECT head, ? FROM streams WHERE name = ? AND length = ?`,
		&e.advance: `UPDATE OR FAIL streams SET head = last_insert_rowid(), length = length + 1,
			summary = iif(summary IS NULL, NULL, coalesce(?1, summary)), wake = iif(?1 IS NULL, wake, ?2) WHERE name = ?3`,
		&e.confirm: `UPDATE streams SET summary = iif(summary IS NULL AND NOT ?3, NULL, coalesce(?1, summary)),
			wake = iif(?1 IS NULL, wake, ?2), awake = awake AND NOT (?3 AND ?2 IS NOT NULL) WHERE name = ?4 AND length = ?5`,
		&e.reindex:      `UPDATE streams SET awake = ?, listed = ?, expires = ?, finished = ?, changed = ? WHERE name = ?`,
		&e.clearMembers: `DELETE FROM members WHERE stream = (SELECT id FROM streams WHERE name = ?)`,
		&e.addGuest: `INSERT OR IGNORE INTO members (stream, guest, kind, finished, changed)
			SELECT id, ?, kind, finished IS NOT NULL, changed FROM streams WHERE name = ?`,
		&e.setPart:   `INSERT OR REPLACE INTO parts (stream, number, summary, detail) SELECT id, ?, ?, ? FROM streams WHERE name = ?`,
		&e.clearPart: `DELETE FROM part_members WHERE number = ? AND stream = (SELECT id FROM streams WHERE name = ?)`,
		&e.addToPart: `INSERT OR IGNORE INTO part_members (stream, number, guest) SELECT id, ?, ? FROM streams WHERE name = ?`,
	} {
		if *statement, err = writer.PrepareContext(ctx, query); err != nil {
			return nil, errors.Join(err, e.closeWriter())
		}
		e.prepared = append(e.prepared, *statement)
	}
	return e, nil
}

func (e *sqliteEngine) eventsQuery() string {
	return `
		WITH RECURSIVE chain (kind, length, id, previous, data) AS (
			SELECT kind, length, events.id, previous, data
			FROM streams LEFT JOIN events ON events.id = head WHERE name = $1
			UNION ALL
			SELECT kind, length, events.id, events.previous, events.data
			FROM chain JOIN events ON events.id = chain.previous WHERE chain.previous < chain.id
		)
		SELECT kind, length, data FROM chain ORDER BY id`
}

// SQLite has one writer at a time, so no row is ever busy.
func (e *sqliteEngine) skipBusyRows() string { return "" }

func (e *sqliteEngine) unsummarised() string { return `summary IS NULL` }

func (e *sqliteEngine) sizeQuery() string {
	return `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
}

func (e *sqliteEngine) commit(writes []Write, _ time.Time) (stored []bool, err error) {
	defer func() {
		if err != nil {
			// After some faults SQLite has rolled back already, and says so.
			_, _ = e.rollback.Exec()
			err = fmt.Errorf("write to the database: %w", err)
		}
	}()
	if err := e.checkFiles(); err != nil {
		return nil, err
	}
	if _, err := e.begin.Exec(); err != nil {
		return nil, err
	}
	stored = make([]bool, len(writes))
	for i, w := range writes {
		if stored[i], err = e.write(w); err != nil {
			return nil, err
		}
	}
	if _, err := e.end.Exec(); err != nil {
		return nil, err
	}
	// A file that went during the commit holds the writes, if it ever comes back.
	if err := e.checkFiles(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return stored, nil
}

func (e *sqliteEngine) checkFiles() error { return e.files.check() }

// write finds any conflict with its first statement, so that it has nothing
// to undo.
func (e *sqliteEngine) write(w Write) (stored bool, err error) {
	var summary Summary
	if w.Summary != nil {
		summary = *w.Summary
	}
	head, wake := blob(summary.Head), micros(summary.Wake)
	switch {
	case w.Expect == 0:
		stored, err = touches(e.create, w.Stream, w.Index.Kind, w.Index.Parent, head)
	case len(w.Events) == 0:
		stored, err = touches(e.confirm, head, wake, w.whole, w.Stream, w.Expect)
	default:
		stored = true
	}
	if !stored {
		return false, err
	}
	for i, event := range w.Events {
		if linked, err := touches(e.link, event, w.Stream, w.Expect+i); !linked {
			return false, err
		}
		if _, err := e.advance.Exec(head, wake, w.Stream); err != nil {
			return false, err
		}
	}
	for _, part := range summary.Parts {
		if err := e.part(w.Stream, part); err != nil {
			return false, err
		}
	}
	if w.Index == nil {
		return true, nil
	}
	return true, e.list(w.Stream, w.Index)
}

func (e *sqliteEngine) part(stream string, part Part) error {
	if _, err := e.setPart.Exec(part.Number, part.Head, blob(part.Detail), stream); err != nil {
		return err
	}
	if _, err := e.clearPart.Exec(part.Number, stream); err != nil {
		return err
	}
	for _, guest := range part.Members {
		if _, err := e.addToPart.Exec(part.Number, guest, stream); err != nil {
			return err
		}
	}
	return nil
}

func (e *sqliteEngine) list(stream string, l *index.Listing) error {
	e.changed = max(e.changed+1, time.Now().UnixMicro())
	_, err := e.reindex.Exec(l.Awake, l.Listed, micros(l.Expires), micros(l.Finished), e.changed, stream)
	if err != nil {
		return err
	}
	if _, err := e.clearMembers.Exec(stream); err != nil {
		return err
	}
	for _, guest := range l.Members {
		if _, err := e.addGuest.Exec(guest, stream); err != nil {
			return err
		}
	}
	return nil
}

// touches runs a statement and reports whether it changed a row.
func touches(statement *sql.Stmt, args ...any) (bool, error) {
	result, err := statement.Exec(args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// blob is bytes as the databases hold them, with NULL for none.
func blob(data []byte) any {
	if len(data) == 0 {
		return nil
	}
	return data
}

// micros is a time as the databases hold it, with NULL for the zero time.
func micros(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMicro())
}

func (e *sqliteEngine) closeWriter() error {
	var errs []error
	for _, statement := range e.prepared {
		errs = append(errs, statement.Close())
	}
	return errors.Join(append(errs, e.writer.Close())...)
}

func (e *sqliteEngine) close() error {
	return errors.Join(e.closeWriter(), e.db.Close(), e.files.close(), e.unlock())
}
