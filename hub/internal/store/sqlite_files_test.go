//go:build !windows

package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"siam/hub/internal/index"
)

func TestNothingIsStoredInAFileThatIsGone(t *testing.T) {
	for name, spoil := range map[string]func(dir, file string) error{
		"the folder is deleted": func(dir, _ string) error { return os.RemoveAll(dir) },
		"the folder is moved":   func(dir, _ string) error { return os.Rename(dir, dir+".old") },
		"the file is deleted":   func(_, file string) error { return os.Remove(file) },
		"the file is moved":     func(_, file string) error { return os.Rename(file, file+".old") },
		"the log is deleted":    func(_, file string) error { return os.Remove(file + "-wal") },
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "data")
			j := openFolder(t, dir)
			create(t, j, "a", index.Listing{})
			must(t, spoil(dir, filepath.Join(dir, databaseFile)))
			wantError(t, j.Append(t.Context(), write("a", 1, "lost", nil)), ErrFileGone)
			wantError(t, j.Delete(t.Context(), "a"), ErrFileGone)
			wantError(t, j.Ping(t.Context()), ErrFileGone)
			if _, events, err := loadStream(t.Context(), j.engine.(*sqliteEngine).writer, j.engine, "a"); len(events) != 1 {
				t.Errorf("the open file holds %q (%v)", events, err)
			}
		})
	}
}

func TestABackupPutInPlaceOfTheFileIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	file, backup := filepath.Join(dir, databaseFile), filepath.Join(dir, "backup")
	j := openFolder(t, dir)
	must(t, Backup(t.Context(), dir, backup))
	create(t, j, "a", index.Listing{})
	before, err := os.ReadFile(backup)
	must(t, err)
	must(t, os.Rename(backup, file))

	wantError(t, j.Append(t.Context(), write("a", 1, "lost", nil)), ErrFileGone)
	j.db.SetMaxIdleConns(0) // so that a read needs a new connection
	_, _, err = j.Load(t.Context(), "a")
	wantError(t, err, ErrFileGone)
	must(t, j.Close())
	if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
		t.Error("the backup has changed")
	}
}

func TestADatabaseBehindALinkIsWatchedToo(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	must(t, openFolder(t, elsewhere).Close())
	must(t, os.Symlink(filepath.Join(elsewhere, databaseFile), filepath.Join(dir, databaseFile)))
	j := openFolder(t, dir)
	create(t, j, "a", index.Listing{})
	must(t, os.Remove(filepath.Join(elsewhere, databaseFile+"-wal")))
	wantError(t, j.Ping(t.Context()), ErrFileGone)
}
