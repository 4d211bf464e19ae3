package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// sweepStep is how many streams one transaction deletes. It is small because
// moves wait for it.
const sweepStep = 25

// sweepQuery deletes up to $2 streams whose time in column is $1 or earlier.
// It is one statement, so it spares a stream that a write has just kept.
func (j *Journal) sweepQuery(column string) string {
	return fmt.Sprintf(`
		DELETE FROM streams WHERE id IN (SELECT id FROM streams WHERE %[1]s <= $1 ORDER BY %[1]s LIMIT $2 %[2]s)
		RETURNING name`, column, j.engine.skipBusyRows())
}

// Sweep deletes the streams that have expired by now and, unless keepFinished
// is zero, those finished for longer than that. It returns what it deleted,
// even along with an error.
func (j *Journal) Sweep(ctx context.Context, now time.Time, keepFinished time.Duration) (deleted []string, err error) {
	if err := errors.Join(j.forgetOutages(ctx, now), j.forgetPeople(ctx, now)); err != nil {
		return nil, err
	}
	if err := errors.Join(j.forgetSubscriptions(ctx, now), j.forgetItems(ctx, now)); err != nil {
		return nil, err
	}
	deleted, err = j.sweep(ctx, j.sweepQuery("expires"), now)
	if err != nil || keepFinished <= 0 {
		return deleted, err
	}
	retired, err := j.sweep(ctx, j.sweepQuery("finished"), now.Add(-keepFinished))
	return append(deleted, retired...), err
}

func (j *Journal) sweep(ctx context.Context, query string, until time.Time) ([]string, error) {
	var deleted []string
	for {
		step, err := j.change(ctx, query, until.UnixMicro(), sweepStep)
		deleted = append(deleted, step...)
		if err != nil || len(step) < sweepStep {
			return deleted, err
		}
	}
}

// change runs one statement that writes, and returns the names that it returns.
func (j *Journal) change(ctx context.Context, query string, args ...any) ([]string, error) {
	j.writing.Lock()
	defer j.writing.Unlock()
	if err := j.CheckFiles(); err != nil {
		return nil, err
	}
	return j.names(ctx, query, args...)
}

// Deletions follows what any process deletes from a journal, so that a server
// can stop serving it. One goroutine owns it.
type Deletions struct {
	journal *Journal
	seen    int64
}

// Deletions starts following deletions from this moment.
func (j *Journal) Deletions(ctx context.Context) (*Deletions, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	d := &Deletions{journal: j}
	return d, j.db.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM deletions`).Scan(&d.seen)
}

// Next returns the streams deleted since the last call. It does not wait.
func (d *Deletions) Next(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	last := d.seen
	deleted, err := collect(ctx, d.journal.db, func(rows *sql.Rows, name *string) error {
		return rows.Scan(&last, name)
	}, `SELECT id, name FROM deletions WHERE id > $1 ORDER BY id`, d.seen)
	if err != nil {
		return nil, err
	}
	d.seen = last
	for _, name := range deleted {
		d.journal.damages.Forget(name)
	}
	return deleted, nil
}
