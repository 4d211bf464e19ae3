package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// createSQLite makes a database at path, unless there is a file. The file gets
// its name only once it has a header, so no crash leaves one of zero bytes.
func createSQLite(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	draft := path + ".new"
	// SQLite would take the log of a database that is gone for the new one's.
	for _, stale := range []string{draft, draft + "-journal", path + "-journal", path + "-wal", path + "-shm"} {
		if err := os.Remove(stale); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// SQLite would make the file readable by all, and its log takes the same mode.
	if err := createPrivate(draft); err != nil {
		return err
	}
	db, err := connectSQLite(draft, &sqliteFiles{})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprint(`PRAGMA application_id = `, applicationID))
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	defer SyncFolder(filepath.Dir(path))
	return os.Rename(draft, path)
}

func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// checkNotEmptied refuses a file that SQLite would take for a new database, as
// it does one of a single byte too. It would also delete the log beside it.
func checkNotEmptied(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.Size() <= 1 {
		return fmt.Errorf("%s is empty, as after a copy that failed: put a backup in its place, or delete it to start a new site", path)
	}
	return err
}

// createAtVersion makes a new database in dir with the schema of a version.
func createAtVersion(ctx context.Context, dir string, version int) (*sql.DB, error) {
	path := filepath.Join(dir, databaseFile)
	steps, err := migrations("sqlite")
	if err := errors.Join(err, checkFree(path)); err != nil {
		return nil, err
	}
	if err := createSQLite(ctx, path); err != nil {
		return nil, err
	}
	db, err := connectSQLite(path, &sqliteFiles{})
	if err != nil {
		return nil, err
	}
	if err := migrateSQLite(ctx, db, 0, steps[:version]); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}
