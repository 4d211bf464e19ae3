package store

import (
	"context"
	"database/sql"
	"fmt"
)

// Each list is one range of one index, so it costs the same however many
// streams are stored.
const (
	awakeQuery  = `SELECT name FROM streams WHERE awake AND kind = $1 ORDER BY id`
	listedQuery = `SELECT name FROM streams WHERE listed ORDER BY changed DESC LIMIT $1`
	memberQuery = `
		SELECT (SELECT name FROM streams WHERE id = members.stream) FROM members
		WHERE guest = $1 AND kind = $2 AND finished = $3
		ORDER BY changed DESC LIMIT $4 OFFSET $5`
)

// Awake lists the streams of a kind that must be loaded at start-up.
func (j *Journal) Awake(ctx context.Context, kind string) ([]string, error) {
	return j.names(ctx, awakeQuery, kind)
}

// Listed lists public streams, those whose index changed last coming first.
func (j *Journal) Listed(ctx context.Context, limit int) ([]string, error) {
	return j.names(ctx, listedQuery, max(limit, 0))
}

// OfMember lists a guest's finished or unfinished streams of a kind, those
// whose index changed last coming first.
func (j *Journal) OfMember(ctx context.Context, guest, kind string, finished bool, offset, limit int) ([]string, error) {
	return j.names(ctx, memberQuery, guest, kind, finished, max(limit, 0), max(offset, 0))
}

// names runs a query for one column of text.
func (j *Journal) names(ctx context.Context, query string, args ...any) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	names, err := collect(ctx, j.db, scanName, query, args...)
	if err != nil {
		return nil, fmt.Errorf("ask the database: %w", err)
	}
	return names, nil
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
