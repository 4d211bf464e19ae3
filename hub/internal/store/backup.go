package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies the embedded database in dir, as of one moment, to a new file.
// A server may be using the database, and its schema may be of any version.
// The file appears only once it is whole, checked and on disk.
func Backup(ctx context.Context, dir, file string) error {
	source, err := findSQLite(dir)
	if err != nil {
		return err
	}
	if err := checkFree(file); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".siam-backup-*")
	if err != nil {
		return fmt.Errorf("write in the folder of %s: %w", file, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(copySQLite(ctx, source, draft.Name()), draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("copy %s: %w", source, err)
	}
	if err := checkSQLite(ctx, draft.Name()); err != nil {
		return fmt.Errorf("check the copy: %w", err)
	}
	defer SyncFolder(filepath.Dir(file))
	// A link never replaces a file. Some disks, such as USB sticks, have no links.
	if os.Link(draft.Name(), file) == nil {
		return nil
	}
	if err := checkFree(file); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}

func checkFree(file string) error {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder: name a new file, such as %s", file, filepath.Join(file, databaseFile))
	}
	return fmt.Errorf("%s exists already, and a backup never replaces a file: choose another name", file)
}

func copySQLite(ctx context.Context, source, target string) error {
	uri, err := fileURI(target)
	if err != nil {
		return err
	}
	db, err := connectSQLite(source, &sqliteFiles{})
	if err != nil {
		return err
	}
	if _, err = sqliteVersion(ctx, db); err == nil {
		_, err = db.ExecContext(ctx, `VACUUM INTO ?`, uri.String())
	}
	return errors.Join(err, db.Close())
}

func checkSQLite(ctx context.Context, path string) error {
	db, err := connectSQLite(path, &sqliteFiles{})
	if err != nil {
		return err
	}
	var verdict string
	if err = db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err == nil && verdict != "ok" {
		err = errors.New(verdict)
	}
	return errors.Join(err, db.Close())
}
