// Package store owns the journal: named streams of opaque events, and the
// index that lists of them read. It knows nothing of Siam, and it is the only
// package that speaks SQL. The journal lives in an embedded SQLite database,
// or in PostgreSQL when several nodes share it.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"siam/hub/internal/index"
	"siam/hub/internal/metrics"
)

var (
	// ErrConflict means that a write stored nothing, because its stream is
	// gone, has another length than expected, or belongs to another node.
	ErrConflict = errors.New("the stream has changed since it was loaded")
	// ErrNotFound means that no stream has the name.
	ErrNotFound = errors.New("no such stream is stored")
	// ErrUncertain means that the database did not say in time whether it
	// stored a write. If it did, the stream's next write is an ErrConflict.
	ErrUncertain = errors.New("the database did not answer in time")

	errClosed = errors.New("the journal is closed")
)

// patience bounds every call that a player may be waiting for.
const patience = 4 * time.Second

// A Write adds events to one stream, all of them or none.
type Write struct {
	Stream string
	// Expect is the number of events already there. Zero creates the stream,
	// which takes an Index and at least one event.
	Expect int
	// Events must not be changed once they are handed to Append.
	Events [][]byte
	// Index replaces the stream's listing. Nil leaves it as it is.
	Index *index.Listing
	// Summary replaces what lists show of the stream, unless it is nil. A stream
	// that schema 1 stored stays without a Head until Summarise gives it all its parts.
	Summary *Summary
	// Lease fences the write among nodes: it is stored only while the lease
	// lasts. A single server leaves it zero.
	Lease Lease

	whole bool // set by Summarise
}

// An engine is the part of the journal that differs between databases.
type engine interface {
	// commit stores writes in one transaction, and says of each whether it
	// was stored or met a conflict. One call runs at a time.
	commit(writes []Write, deadline time.Time) (stored []bool, err error)
	// replace is the Journal's Replace.
	replace(ctx context.Context, length int, w Write) error
	// eventsQuery selects the kind, the length and each event, in order, of
	// the stream named $1. A stream with no event has one row, with NULL.
	eventsQuery() string
	// skipBusyRows is the clause that makes a SELECT pass over rows that
	// another transaction is changing.
	skipBusyRows() string
	// unsummarised is the condition that a row of streams has no summary.
	unsummarised() string
	// sizeQuery selects the database's size in bytes.
	sizeQuery() string
	// checkFiles returns an ErrFileGone if no later start would find a write.
	checkFiles() error
	close() error
}

// A Journal is an open database. It is safe for concurrent use.
type Journal struct {
	db     *sql.DB
	engine engine
	folder string
	// writing makes this process's commits and deletions take turns, which
	// is fairer than polling for the database's own lock.
	writing sync.Mutex
	queue   *queue
	closing func() error
	damages Damages
}

func newJournal(db *sql.DB, e engine) *Journal {
	j := &Journal{db: db, engine: e}
	j.queue = startQueue(j.commit)
	j.closing = sync.OnceValue(func() error {
		j.queue.stop()
		return e.close()
	})
	return j
}

// Append returns nil once w is on disk. An error other than ErrConflict means
// that the database is unavailable, and a later call may succeed.
//
// A write that has been queued is waited for even if ctx ends, so that the
// caller learns its fate. The wait is bounded.
func (j *Journal) Append(ctx context.Context, w Write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := w.check(); err != nil {
		return err
	}
	return j.queue.append(w)
}

func (j *Journal) commit(writes []Write, deadline time.Time) ([]bool, error) {
	j.writing.Lock()
	defer j.writing.Unlock()
	began := time.Now()
	stored, err := j.engine.commit(writes, deadline)
	metrics.CommitTook(time.Since(began), len(writes))
	return stored, err
}

// check refuses what would otherwise fail a commit that other streams share.
func (w Write) check() error {
	switch {
	case w.Stream == "" || !isName(w.Stream):
		return fmt.Errorf("%q cannot name a stream", w.Stream)
	case w.Expect < 0:
		return fmt.Errorf("stream %s cannot hold %d events", w.Stream, w.Expect)
	case w.Expect == 0 && (len(w.Events) == 0 || w.Index == nil || w.Index.Kind == ""):
		return fmt.Errorf("creating stream %s takes an event and an index with a kind", w.Stream)
	case slices.ContainsFunc(w.Events, func(event []byte) bool { return len(event) == 0 }):
		return fmt.Errorf("an event of stream %s is empty", w.Stream)
	case w.Summary != nil && (len(w.Summary.Head) == 0 || slices.ContainsFunc(w.Summary.Parts, func(p Part) bool { return len(p.Head) == 0 })):
		return fmt.Errorf("the summary of stream %s is empty", w.Stream)
	case w.Index != nil && (!isName(w.Index.Kind) || !isName(w.Index.Parent) || !areNames(w.Index.Members)),
		w.Summary != nil && slices.ContainsFunc(w.Summary.Parts, func(p Part) bool { return !areNames(p.Members) }):
		return fmt.Errorf("the index of stream %s holds a name that is not short, plain text", w.Stream)
	}
	return nil
}

// isName reports whether both databases can hold s as indexed text.
func isName(s string) bool {
	const longest = 255
	return len(s) <= longest && utf8.ValidString(s) && !strings.ContainsRune(s, 0)
}

func areNames(names []string) bool {
	return !slices.ContainsFunc(names, func(s string) bool { return !isName(s) })
}

// Load returns a stream's kind and all its events, oldest first, or an ErrDamaged
// if some are missing.
func (j *Journal) Load(ctx context.Context, stream string) (kind string, events [][]byte, err error) {
	if !isName(stream) {
		return "", nil, ErrNotFound
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return loadStream(ctx, j.db, j.engine, stream)
}

func loadStream(ctx context.Context, from querier, e engine, stream string) (kind string, events [][]byte, err error) {
	var length int
	rows, err := collect(ctx, from, func(rows *sql.Rows, event *[]byte) error {
		return rows.Scan(&kind, &length, event)
	}, e.eventsQuery(), stream)
	events = slices.DeleteFunc(rows, func(event []byte) bool { return event == nil })
	switch {
	case isCorruption(err):
		return "", nil, damaged("%w", err)
	case err != nil:
		return "", nil, fmt.Errorf("load stream %s: %w", stream, err)
	case len(rows) == 0:
		return "", nil, ErrNotFound
	case len(events) != length || length == 0:
		return kind, nil, damaged("%d of its %d events can be found", len(events), length)
	}
	return kind, events, nil
}

// Folder returns the data folder of a journal from OpenSQLite, and "" for any other.
func (j *Journal) Folder() string { return j.folder }

// CheckFiles returns an ErrFileGone while the embedded database's files are not
// where they were opened. Every write is refused meanwhile.
func (j *Journal) CheckFiles() error { return j.engine.checkFiles() }

// Ping reports whether the database is in its place and answers.
func (j *Journal) Ping(ctx context.Context) error {
	if err := j.CheckFiles(); err != nil {
		return err
	}
	_, err := j.names(ctx, `SELECT name FROM streams ORDER BY id LIMIT 1`)
	return err
}

// Close commits the writes that are queued and closes the database.
func (j *Journal) Close() error { return j.closing() }
