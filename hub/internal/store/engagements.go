package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"
)

const currentQuery = `
	SELECT kind, (SELECT name FROM streams WHERE id = m.stream), (SELECT summary FROM streams WHERE id = m.stream)
	FROM (
		SELECT DISTINCT stream, kind, finished, changed FROM members WHERE guest IN (%s) AND (NOT finished OR changed > $1)
		ORDER BY finished, changed DESC LIMIT $2
	) AS m ORDER BY finished, changed DESC`

// A KindRow is a Row in a list that holds several kinds of stream.
type KindRow struct {
	Kind string
	Row
}

// CurrentOf lists the unfinished streams of every kind that any of a person's guests is in, and
// then the finished ones whose listing changed after a time. It reads one range of one index for each guest.
func (j *Journal) CurrentOf(ctx context.Context, guests []string, since time.Time, limit int) ([]KindRow, error) {
	if len(guests) == 0 {
		return nil, nil
	}
	args, marks := []any{since.UnixMicro(), max(limit, 0)}, make([]string, len(guests))
	for i, guest := range guests {
		args = append(args, guest)
		marks[i] = fmt.Sprint("$", len(args))
	}
	scan := func(rows *sql.Rows, row *KindRow) error { return rows.Scan(&row.Kind, &row.Name, &row.Head) }
	return ask(ctx, j, scan, fmt.Sprintf(currentQuery, strings.Join(marks, ", ")), args...)
}
