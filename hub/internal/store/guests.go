package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"time"
)

// NameOf returns the name that was set last for any of some guests, or "".
func (j *Journal) NameOf(ctx context.Context, guests []string) (string, error) {
	list, args := among(guests)
	names, err := j.names(ctx, `SELECT name FROM guests WHERE id IN `+list+` ORDER BY named DESC LIMIT 1`, args...)
	if len(names) == 0 {
		return "", err
	}
	return names[0], nil
}

// SetName stores the name that a guest chose.
func (j *Journal) SetName(ctx context.Context, guest, name string, now time.Time) error {
	return j.exec(ctx, `INSERT INTO guests (id, name, named) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, named = excluded.named`, guest, name, now.UnixMicro())
}

// SetSeen stores that some guests, each listed once, were seen at now.
func (j *Journal) SetSeen(ctx context.Context, guests []string, now time.Time) error {
	rows, args := pairedWith(guests, now.UnixMicro())
	return j.exec(ctx, `INSERT INTO guests (id, seen) VALUES `+rows+`
		ON CONFLICT (id) DO UPDATE SET seen = excluded.seen`, args...)
}

// Seen returns when each of some guests was last seen, if that is stored.
func (j *Journal) Seen(ctx context.Context, guests []string) (map[string]time.Time, error) {
	list, args := among(guests)
	seen := map[string]time.Time{}
	_, err := ask(ctx, j, func(rows *sql.Rows, id *string) error {
		var at int64
		err := rows.Scan(id, &at)
		seen[*id] = time.UnixMicro(at)
		return err
	}, `SELECT id, seen FROM guests WHERE seen > 0 AND id IN `+list, args...)
	return seen, err
}

// among returns the list for an IN of some names, and args with the names added.
func among(names []string, args ...any) (list string, all []any) {
	if len(names) == 0 {
		return "(NULL)", args
	}
	marks := make([]string, len(names))
	for i, name := range names {
		args = append(args, name)
		marks[i] = "$" + strconv.Itoa(len(args))
	}
	return "(" + strings.Join(marks, ", ") + ")", args
}

// pairedWith returns the VALUES that pair each of some names with one value, and their args.
func pairedWith(names []string, value any) (rows string, args []any) {
	args, pairs := []any{value}, make([]string, len(names))
	for i, name := range names {
		args = append(args, name)
		pairs[i] = "($" + strconv.Itoa(len(args)) + ", $1)"
	}
	return strings.Join(pairs, ", "), args
}
