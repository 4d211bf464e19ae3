package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// ErrFileGone means that a file of the embedded database is not where it was opened.
var ErrFileGone = errors.New("was deleted, moved or replaced while in use: put it back, or restart siam")

// sqliteFiles knows which files an embedded database was opened on. SQLite goes
// on writing to a file that has lost its name, and no later start would find
// those writes. The zero value watches nothing.
type sqliteFiles struct {
	path string
	// database is not held open, since closing it would drop SQLite's locks.
	database fs.FileInfo
	// log is held open, since on some disks an empty file changes its identity as it grows.
	log *os.File
}

// watch remembers the files of the open database at path.
func (f *sqliteFiles) watch(path string) (err error) {
	if runtime.GOOS == "windows" {
		return nil // which lets nobody delete or move an open database
	}
	if f.path, err = filepath.Abs(path); err != nil {
		return err
	}
	if f.database, err = os.Stat(f.path); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	if f.log, err = os.Open(target + "-wal"); errors.Is(err, fs.ErrNotExist) {
		return nil // a restored backup has no log until a server opens it
	}
	return err
}

// check returns an ErrFileGone unless each name still leads to its file.
func (f *sqliteFiles) check() error {
	if f.database == nil {
		return nil
	}
	if err := checkSameFile(f.path, f.database); err != nil || f.log == nil {
		return err
	}
	log, err := f.log.Stat()
	if err != nil {
		return err
	}
	return checkSameFile(f.log.Name(), log)
}

func checkSameFile(path string, opened fs.FileInfo) error {
	found, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(opened, found) {
		return fmt.Errorf("%s %w", path, ErrFileGone)
	}
	return err
}

func (f *sqliteFiles) close() error {
	if f.log == nil {
		return nil
	}
	return f.log.Close()
}

// sqliteConnector opens no connection once the files are gone. It would reach
// whatever has taken their place, and could mix the old log into it.
type sqliteConnector struct {
	driver.Connector
	files *sqliteFiles
}

func (c sqliteConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if err := c.files.check(); err != nil {
		return nil, err
	}
	return c.Connector.Connect(ctx)
}

// SyncFolder puts a folder's entries on disk, so that a file's new name outlives
// a power failure. Windows and some disks cannot, and like SQLite it lets that pass.
func SyncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
