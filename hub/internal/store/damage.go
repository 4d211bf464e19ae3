package store

import (
	"errors"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

// ErrDamaged means that something stored cannot be read, however often one tries.
var ErrDamaged = errors.New("damaged")

// isCorruption reports whether a database has found its own pages spoiled.
func isCorruption(err error) bool {
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		return fault.Code()&0xff == sqlitecodes.SQLITE_CORRUPT
	}
	const dataCorrupted, indexCorrupted = "XX001", "XX002"
	fault, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (fault.Code == dataCorrupted || fault.Code == indexCorrupted)
}

// isMisfit reports whether SQLite has refused a value that does not suit its column.
func isMisfit(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && (fault.Code()&0xff == sqlitecodes.SQLITE_CONSTRAINT || fault.Code()&0xff == sqlitecodes.SQLITE_MISMATCH)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrDamaged, fmt.Errorf(format, args...))
}

// Damages remembers the streams that this process has found damaged. It is safe
// for concurrent use.
type Damages struct {
	mu     sync.Mutex
	known  map[string]bool
	untold []error
}

// Damages returns the journal's record of damage.
func (j *Journal) Damages() *Damages { return &j.damages }

// Note records that a stream is damaged, unless that is known.
func (d *Damages) Note(stream string, damage error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.known == nil {
		d.known = map[string]bool{}
	}
	if !d.known[stream] {
		d.known[stream], d.untold = true, append(d.untold, damage)
	}
}

// Forget records that a stream is whole, or gone.
func (d *Damages) Forget(stream string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.known, stream)
}

// Has reports whether a stream is known to be damaged.
func (d *Damages) Has(stream string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.known[stream]
}

// News returns what has been noted since the last call.
func (d *Damages) News() (news []error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	news, d.untold = d.untold, nil
	return news
}
