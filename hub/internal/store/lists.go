package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"siam/hub/internal/index"
)

// Each list is one range of one index, so it costs the same however many
// streams are stored.
const (
	awakeQuery  = `SELECT name FROM streams WHERE awake AND kind = $1 ORDER BY id`
	wakeQuery   = `SELECT name FROM streams WHERE wake <= $2 AND kind = $1`
	listedQuery = `SELECT name, summary FROM streams WHERE listed ORDER BY changed DESC LIMIT $1`
	memberQuery = `
		SELECT (SELECT name FROM streams WHERE id = members.stream), (SELECT summary FROM streams WHERE id = members.stream)
		FROM members WHERE guest = $1 AND kind = $2 AND finished = $3
		ORDER BY changed DESC LIMIT $4 OFFSET $5`
)

// A Row is a stream in a list. Its Head is nil until Summarise has been
// called for a stream that schema 1 stored.
type Row struct {
	Name string
	Head []byte
}

// Awake lists the streams of a kind that must be in memory: those marked Awake,
// and those whose Wake is near.
func (j *Journal) Awake(ctx context.Context, kind string) ([]string, error) {
	awake, err := j.names(ctx, awakeQuery, kind)
	if err != nil {
		return nil, err
	}
	due, err := j.names(ctx, wakeQuery, kind, wakeHorizon())
	return append(awake, due...), err
}

func wakeHorizon() int64 { return time.Now().Add(index.WakeAhead).UnixMicro() }

// Listed lists public streams, those whose listing changed last coming first.
func (j *Journal) Listed(ctx context.Context, limit int) ([]Row, error) {
	return ask(ctx, j, scanRow, listedQuery, max(limit, 0))
}

// OfMember lists the finished or unfinished streams of a kind that any of a
// person's guests is in, those whose listing changed last coming first.
func (j *Journal) OfMember(ctx context.Context, guests []string, kind string, finished bool, offset, limit int) ([]Row, error) {
	offset, limit = max(offset, 0), max(limit, 0)
	switch len(guests) {
	case 0:
		return nil, nil
	case 1:
		return ask(ctx, j, scanRow, memberQuery, guests[0], kind, finished, limit, offset)
	}
	args, ranges := []any{kind, finished, offset + limit, limit, offset}, make([]string, len(guests))
	for i, guest := range guests {
		args = append(args, guest)
		ranges[i] = fmt.Sprintf(`SELECT * FROM (SELECT stream, changed FROM members
			WHERE guest = $%d AND kind = $1 AND finished = $2 ORDER BY changed DESC LIMIT $3) AS one`, len(args))
	}
	return ask(ctx, j, scanRow, `
		SELECT (SELECT name FROM streams WHERE id = m.stream), (SELECT summary FROM streams WHERE id = m.stream)
		FROM (`+strings.Join(ranges, " UNION ")+`) AS m ORDER BY changed DESC LIMIT $4 OFFSET $5`, args...)
}

func scanRow(rows *sql.Rows, row *Row) error { return rows.Scan(&row.Name, &row.Head) }

// names runs a query for one column of text.
func (j *Journal) names(ctx context.Context, query string, args ...any) ([]string, error) {
	return ask(ctx, j, scanName, query, args...)
}

// ask runs a query that a player may be waiting for.
func ask[T any](ctx context.Context, j *Journal, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	all, err := collect(ctx, j.db, scan, query, args...)
	if err != nil {
		return nil, fmt.Errorf("ask the database: %w", err)
	}
	return all, nil
}

func scanName(rows *sql.Rows, name *string) error { return rows.Scan(name) }

// A querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// collect runs a query and scans each of its rows.
func collect[T any](ctx context.Context, from querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var one T
		if err := scan(rows, &one); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
