package store

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"siam/hub/internal/index"
)

func TestABackupOfABusyDatabaseRestores(t *testing.T) {
	dir, restored := t.TempDir(), t.TempDir()
	j := openFolder(t, dir)
	must(t, j.Append(t.Context(), write("a", 0, "question answer", &index.Listing{Kind: "room", Listed: true})))
	var done atomic.Bool
	var wg sync.WaitGroup
	wg.Go(func() {
		for length := 2; !done.Load(); length += 2 {
			if err := j.Append(t.Context(), write("a", length, "question answer", nil)); err != nil {
				t.Error(err)
				return
			}
		}
	})
	err := Backup(t.Context(), dir, filepath.Join(restored, databaseFile))
	done.Store(true)
	wg.Wait()
	must(t, err)
	if files, _ := os.ReadDir(restored); len(files) != 1 {
		t.Errorf("the backup left %v, want one file", files)
	}

	j = openFolder(t, restored)
	_, events, err := j.Load(t.Context(), "a")
	must(t, err)
	if len(events)%2 != 0 {
		t.Errorf("the backup holds %d events, which is half of a write", len(events))
	}
	wantRows(t, "a")(j.Listed(t.Context(), 9))
	must(t, j.Append(t.Context(), write("a", len(events), "more", nil)))
}

func TestABackupSaysWhatIsWrong(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	precious := filepath.Join(out, "precious")
	must(t, os.WriteFile(precious, []byte("keep"), 0o600))
	wantMessage(t, Backup(t.Context(), dir, filepath.Join(out, "new")), "holds no siam.db")
	openFolder(t, dir)
	wantMessage(t, Backup(t.Context(), dir, precious), "exists already")
	wantMessage(t, Backup(t.Context(), dir, out), "is a folder")
	wantMessage(t, Backup(t.Context(), dir, filepath.Join(out, "missing", "new")), "write in the folder")
	if text, _ := os.ReadFile(precious); string(text) != "keep" {
		t.Errorf("the backup replaced a file")
	}
}

func TestFilesArePrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	create(t, openFolder(t, dir), "a", index.Listing{})
	must(t, Backup(t.Context(), dir, filepath.Join(dir, "backup")))
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	must(t, err)
	for _, file := range append(files, dir) {
		info, err := os.Stat(file)
		must(t, err)
		// Windows has access lists in place of modes.
		if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", file, info.Mode())
		}
	}
}
