package store

import (
	"context"
	"database/sql"
)

const watchKeysQuery = `SELECT secret FROM watch_keys ORDER BY number`

// WatchKeys returns the keys of watch-only ids, oldest first. A site that has
// none takes the one offered.
func (j *Journal) WatchKeys(ctx context.Context, offered string) ([]string, error) {
	keys, err := j.names(ctx, watchKeysQuery)
	if err != nil || len(keys) > 0 {
		return keys, err
	}
	if err := j.exec(ctx, `INSERT INTO watch_keys VALUES (1, $1) ON CONFLICT DO NOTHING`, offered); err != nil {
		return nil, err
	}
	if keys, err = j.names(ctx, watchKeysQuery); err == nil && len(keys) == 0 {
		err = ErrNotFound
	}
	return keys, err
}

// transferWatchKeys adds keys after any that the database has, so that the links of both keep working.
func transferWatchKeys(ctx context.Context, from *Journal, tx *sql.Tx) error {
	return copyRows(ctx, from, tx, watchKeysQuery,
		`INSERT INTO watch_keys SELECT coalesce(max(number), 0) + 1, $1 FROM watch_keys ON CONFLICT (secret) DO NOTHING`)
}
