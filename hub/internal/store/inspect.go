package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Inspection reads everything in a database, beside a server and with no
// deadline. It writes nothing. One goroutine owns it.
type Inspection struct {
	db      *sql.DB
	engine  engine
	version int // of the schema
	close   func() error
	// beginnings holds, for each SQLite stream whose chain is broken, the last
	// event before the first break. It is nil until Remains needs it.
	beginnings map[string]int64
}

// InspectFolder inspects the embedded database in dir, whose schema may be older.
func InspectFolder(ctx context.Context, dir string) (*Inspection, error) {
	path, err := findSQLite(dir)
	if err != nil {
		return nil, err
	}
	return InspectFile(ctx, path)
}

// InspectFile is InspectFolder for a backup.
func InspectFile(ctx context.Context, path string) (*Inspection, error) {
	steps, err := migrations("sqlite")
	if err != nil {
		return nil, err
	}
	db, err := connectSQLite(path, &sqliteFiles{})
	if err != nil {
		return nil, err
	}
	version, err := sqliteVersion(ctx, db)
	if err == nil {
		err = checkVersion(version, steps)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return &Inspection{db: db, engine: &sqliteEngine{}, version: version, close: db.Close}, nil
}

// InspectPostgres inspects the database at url.
func InspectPostgres(ctx context.Context, url string) (*Inspection, error) {
	j, err := VisitPostgres(ctx, url)
	if err != nil {
		return nil, err
	}
	return &Inspection{db: j.db, engine: j.engine, version: j.engine.(*postgresEngine).version, close: j.Close}, nil
}

// Close ends the inspection.
func (in *Inspection) Close() error { return in.close() }

func (in *Inspection) embedded() bool {
	_, is := in.engine.(*sqliteEngine)
	return is
}

// CheckPages returns an ErrDamaged if an embedded database's file is spoiled.
func (in *Inspection) CheckPages(ctx context.Context) error {
	if !in.embedded() {
		return nil
	}
	verdict, err := only(collect(ctx, in.db, scanName, `PRAGMA integrity_check(1)`))
	switch {
	case isCorruption(err):
		return damaged("%w", err)
	case err == nil && verdict != "ok":
		return damaged("%s", verdict[strings.LastIndex(verdict, "\n")+1:])
	}
	return err
}

// Streams lists every stream, oldest first.
func (in *Inspection) Streams(ctx context.Context) ([]Stream, error) {
	if in.version == 0 {
		return nil, nil
	}
	return collect(ctx, in.db, scanStream, `SELECT name, kind FROM streams ORDER BY id`)
}

// Load is the Journal's Load.
func (in *Inspection) Load(ctx context.Context, stream string) (kind string, events [][]byte, err error) {
	return loadStream(ctx, in.db, in.engine, stream)
}

// Summary returns a stream's Head and Parts. The Head is nil if none has been made yet.
func (in *Inspection) Summary(ctx context.Context, stream string) (summary Summary, err error) {
	const firstWithSummaries = 2
	if in.version < firstWithSummaries {
		return summary, nil
	}
	summary.Parts, err = collect(ctx, in.db, func(rows *sql.Rows, p *Part) error {
		return rows.Scan(&summary.Head, &p.Number, &p.Head, &p.Detail)
	}, `
		SELECT streams.summary, coalesce(number, 0), parts.summary, detail
		FROM streams LEFT JOIN parts ON stream = id WHERE name = $1 ORDER BY number`, stream)
	if isCorruption(err) {
		err = damaged("%w", err)
	}
	summary.Parts = slices.DeleteFunc(summary.Parts, func(p Part) bool { return p.Number == 0 })
	return summary, err
}

// Remains returns every event of a stream that can be found, each in its place,
// with nil for those that cannot. Length is what Replace expects.
func (in *Inspection) Remains(ctx context.Context, stream string) (events [][]byte, length int, err error) {
	if err := in.db.QueryRowContext(ctx, `SELECT length FROM streams WHERE name = $1`, stream).Scan(&length); err != nil {
		return nil, 0, err
	}
	if in.embedded() {
		events, err = in.chainRemains(ctx, stream, length)
		return events, length, err
	}
	events = make([][]byte, min(max(length, 0), longestStream))
	_, err = collect(ctx, in.db, func(rows *sql.Rows, data *[]byte) error {
		var number int
		if err := rows.Scan(&number, data); err != nil {
			return err
		}
		events = append(events, make([][]byte, max(0, number-len(events)))...)
		events[number-1] = *data
		return nil
	}, `SELECT number, data FROM streams JOIN events ON stream = id WHERE name = $1 AND number BETWEEN 1 AND $2`, stream, longestStream)
	return events, length, err
}

// longestStream bounds the memory that a damaged length can ask for.
const longestStream = 1 << 20
