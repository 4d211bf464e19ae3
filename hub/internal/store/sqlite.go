package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

const (
	databaseFile = "siam.db"
	lockFile     = "siam.lock"
	// applicationID is what the first migration writes into the file's header.
	applicationID = 0x5369616d
	// sqliteConnections counts the writer's and the readers'.
	sqliteConnections = 5
)

// ErrInUse means that another server has the data folder.
var ErrInUse = errors.New("another siam is using this data folder")

// OpenSQLite opens the journal in the folder dir for a server, creating or
// migrating it as needed. It holds the folder until Close or the end of the
// process.
func OpenSQLite(ctx context.Context, dir string) (*Journal, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o600))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("lock the data folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("%s: %w: stop it, or choose another folder with -data", dir, ErrInUse)
	}
	path := filepath.Join(dir, databaseFile)
	if err := createSQLite(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("create the database: %w", err), lock.Unlock())
	}
	if err := checkNotEmptied(path); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	j, err := openSQLite(ctx, path, migrateSQLite, lock.Unlock)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	j.folder = dir
	return j, nil
}

// VisitSQLite opens the journal in the folder dir beside the server that may
// be using it. It creates and migrates nothing.
func VisitSQLite(ctx context.Context, dir string) (*Journal, error) {
	path, err := findSQLite(dir)
	if err != nil {
		return nil, err
	}
	return openSQLite(ctx, path, func(_ context.Context, _ *sql.DB, version int, steps []string) error {
		return requireVersion(version, steps)
	}, func() error { return nil })
}

// findSQLite returns the path of the database in dir, which must exist.
func findSQLite(dir string) (string, error) {
	path := filepath.Join(dir, databaseFile)
	err := checkNotEmptied(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s holds no %s: name the server's data folder with -data", dir, databaseFile)
	}
	return path, err
}

type prepareFunc func(ctx context.Context, db *sql.DB, version int, steps []string) error

func openSQLite(ctx context.Context, path string, prepare prepareFunc, unlock func() error) (_ *Journal, err error) {
	files := &sqliteFiles{}
	db, err := connectSQLite(path, files)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close(), files.close())
		}
	}()
	steps, err := migrations("sqlite")
	if err != nil {
		return nil, err
	}
	version, err := sqliteVersion(ctx, db)
	if err != nil {
		return nil, err
	}
	if err := checkVersion(version, steps); err != nil {
		return nil, err
	}
	if err := prepare(ctx, db, version, steps); err != nil {
		return nil, err
	}
	if err := files.watch(path); err != nil {
		return nil, err
	}
	e, err := newSQLiteEngine(ctx, db, files, unlock)
	if err != nil {
		return nil, err
	}
	return newJournal(db, e), nil
}

func connectSQLite(path string, files *sqliteFiles) (*sql.DB, error) {
	uri, err := fileURI(path)
	if err != nil {
		return nil, err
	}
	uri.RawQuery = url.Values{
		"mode":    {"rw"},
		"_txlock": {"immediate"},
		"_pragma": {
			"busy_timeout(3000)",
			"synchronous(FULL)",
			// On macOS a plain fsync leaves the data in the drive's cache.
			"fullfsync(ON)",
			"checkpoint_fullfsync(ON)",
			"secure_delete(ON)",
			"temp_store(MEMORY)",
			"journal_size_limit(16777216)",
		},
	}.Encode()
	connector, err := sqlite.NewConnector(uri.String())
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(sqliteConnector{connector, files})
	db.SetMaxOpenConns(sqliteConnections)
	db.SetMaxIdleConns(sqliteConnections)
	return db, nil
}

// fileURI escapes a path, in which SQLite would otherwise read ?, # and %.
func fileURI(path string) (*url.URL, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive letter
	}
	return &url.URL{Scheme: "file", Path: path}, nil
}

// sqliteVersion reads the schema's version, and refuses another program's file.
func sqliteVersion(ctx context.Context, db *sql.DB) (int, error) {
	var version, application, tables int
	err := db.QueryRowContext(ctx, `
		SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &tables)
	if err == nil && application != applicationID && (tables > 0 || version != 0) {
		err = errors.New("it is another program's database")
	}
	return version, err
}

func migrateSQLite(ctx context.Context, db *sql.DB, version int, steps []string) error {
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	return transact(ctx, db, func(tx *sql.Tx) error {
		return upgrade(ctx, tx, version, steps, `PRAGMA user_version = %d`)
	})
}
