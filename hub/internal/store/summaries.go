package store

import (
	"context"
	"database/sql"
	"time"

	"siam/hub/internal/index"
)

// A Summary is an index.Summary as it is stored.
type Summary struct {
	Head  []byte
	Wake  time.Time
	Parts []Part
	// Listing, if set, is written by Summarise, and by nothing else.
	Listing *index.Listing
}

// A Part is an index.Part as it is stored.
type Part struct {
	Number       int
	Members      []string
	Head, Detail []byte
}

const (
	summaryQuery = `SELECT name, summary FROM streams WHERE name = $1 AND kind = $2`
	partQuery    = `SELECT number, parts.summary, detail FROM streams JOIN parts ON stream = id WHERE name = $1 AND number = $2`
	partsQuery   = `
		SELECT number, (SELECT summary FROM parts WHERE stream = m.stream AND number = m.number), NULL
		FROM part_members AS m WHERE stream = (SELECT id FROM streams WHERE name = $1) AND guest = $2 AND number < $3
		ORDER BY number DESC LIMIT $4`
)

// Row returns the row of a stream of a kind, or ErrNotFound.
func (j *Journal) Row(ctx context.Context, stream, kind string) (Row, error) {
	if !isName(stream) {
		return Row{}, ErrNotFound
	}
	return only(ask(ctx, j, scanRow, summaryQuery, stream, kind))
}

// Part returns a part of a stream without its Members, or ErrNotFound.
func (j *Journal) Part(ctx context.Context, stream string, number int) (Part, error) {
	return only(ask(ctx, j, scanPart, partQuery, stream, number))
}

// PartsOf lists the Number and Head of the parts of a stream that any of a
// person's guests is in, newest first, from the one before a number.
func (j *Journal) PartsOf(ctx context.Context, stream string, guests []string, before, limit int) ([]Part, error) {
	if len(guests) == 1 {
		return ask(ctx, j, scanPart, partsQuery, stream, guests[0], before, max(limit, 0))
	}
	list, args := among(guests, stream, before, max(limit, 0))
	return ask(ctx, j, scanPart, `
		SELECT number, summary, NULL FROM parts WHERE stream = (SELECT id FROM streams WHERE name = $1) AND number IN (
			SELECT number FROM part_members WHERE stream = parts.stream AND guest IN `+list+`) AND number < $2
		ORDER BY number DESC LIMIT $3`, args...)
}

func scanPart(rows *sql.Rows, p *Part) error {
	return rows.Scan(&p.Number, &p.Head, &p.Detail)
}

func only[T any](rows []T, err error) (row T, _ error) {
	switch {
	case err != nil:
		return row, err
	case len(rows) == 0:
		return row, ErrNotFound
	}
	return rows[0], nil
}

// A Stream is the name and kind of a stored stream.
type Stream struct{ Name, Kind string }

func scanStream(rows *sql.Rows, s *Stream) error { return rows.Scan(&s.Name, &s.Kind) }

// Unsummarised lists streams that have no summary yet, newest first.
func (j *Journal) Unsummarised(ctx context.Context, offset, limit int) ([]Stream, error) {
	return ask(ctx, j, scanStream, j.unsummarisedQuery(), limit, offset)
}

func (j *Journal) unsummarisedQuery() string {
	return `SELECT name, kind FROM streams WHERE ` + j.engine.unsummarised() + ` ORDER BY id DESC LIMIT $1 OFFSET $2`
}

// Summarise gives a stream of length events its summary and all its parts, or
// returns ErrConflict. One that has a Wake stops being Awake. Any node may call it, so it takes no lease, and shares no
// commit: two batches that locked the same streams could deadlock.
func (j *Journal) Summarise(stream string, length int, summary *Summary) error {
	w := Write{Stream: stream, Expect: length, Summary: summary, Index: summary.Listing, whole: true}
	if err := w.check(); err != nil {
		return err
	}
	stored, err := j.commit([]Write{w}, time.Now().Add(patience))
	if err == nil && !stored[0] {
		err = ErrConflict
	}
	return err
}
