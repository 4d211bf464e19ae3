package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"siam/hub/internal/index"
)

func TestAnEmptiedFileIsRefusedAndItsLogKept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, databaseFile)
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.WriteFile(path+"-wal", []byte("moves"), 0o600))
	_, err := OpenSQLite(t.Context(), dir)
	wantMessage(t, err, path+" is empty")
	_, err = VisitSQLite(t.Context(), dir)
	wantMessage(t, err, path+" is empty")
	wantMessage(t, Backup(t.Context(), dir, filepath.Join(dir, "copy")), path+" is empty")
	if log, err := os.ReadFile(path + "-wal"); string(log) != "moves" {
		t.Errorf("the log holds %q (%v)", log, err)
	}
}

func TestAFirstStartThatStoppedAnywhereLeavesAFolderThatOpens(t *testing.T) {
	for _, stop := range []func(path string) error{
		func(path string) error { return createPrivate(path + ".new") },
		func(path string) error { return os.WriteFile(path+".new", []byte("SQLite for"), 0o600) },
		func(path string) error { return createSQLite(t.Context(), path) },
	} {
		dir := t.TempDir()
		must(t, stop(filepath.Join(dir, databaseFile)))
		create(t, openFolder(t, dir), "a", index.Listing{})
	}
}

func TestWhatRemainsOfAStreamIsFoundAndReplacesIt(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		for _, name := range []string{"a", "b", "c", "d"} {
			must(t, j.Append(ctx, write(name, 0, name+"1", &index.Listing{Kind: "room"})))
		}
		for _, name := range []string{"c", "b", "d", "a"} {
			must(t, j.Append(ctx, write(name, 1, fmt.Sprintf("%s2 %[1]s3 %[1]s4", name), nil)))
		}
		must(t, j.exec(ctx, `DELETE FROM events WHERE data IN ($1, $2)`, []byte("b3"), []byte("c4")))
		in := &Inspection{db: j.db, engine: j.engine}
		for name, want := range map[string]string{"a": "a1,a2,a3,a4", "b": "b1,b2,,b4", "c": "c1,c2,c3,"} {
			events, length, err := in.Remains(ctx, name)
			if got := bytes.Join(events, []byte(",")); string(got) != want || length != 4 {
				t.Errorf("%s of %d remain (%v), want %s", got, length, err, want)
			}
		}
		_, _, err := j.Load(ctx, "c")
		wantError(t, err, ErrDamaged)

		mended := write("b", 0, "b1 b2", &index.Listing{Kind: "room", Parent: "p"})
		wantError(t, j.Replace(ctx, 3, mended), ErrConflict)
		must(t, j.Replace(ctx, 4, mended))
		wantEvents(t, j, "b", "b1 b2")
		wantEvents(t, j, "d", "d1 d2 d3 d4")
	})
}

func TestOnlyADeletedChildIsRemembered(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		create(t, j, "child", index.Listing{Parent: "p"})
		create(t, j, "grown", index.Listing{Parent: "p"})
		create(t, j, "alone", index.Listing{})
		must(t, j.DeleteAt(ctx, "child", 1))
		wantError(t, j.DeleteAt(ctx, "grown", 0), ErrNotFound)
		must(t, j.Delete(ctx, "alone"))
		wantItems(t, j.Items(deletedKind), "[{child p}]")
	})
}

func TestUnfinishedListsWhatNothingElseWillEnd(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		create(t, j, "left", index.Listing{})
		create(t, j, "ticking", index.Listing{Awake: true})
		create(t, j, "unplayed", index.Listing{Expires: noon})
		create(t, j, "over", index.Listing{Finished: noon})
		create(t, j, "party", index.Listing{Kind: "party"})
		slow := write("slow", 0, "opened", &index.Listing{Kind: "room"})
		slow.Summary = &Summary{Head: []byte("card"), Wake: noon}
		must(t, j.Append(t.Context(), slow))
		wantNames(t, "left")(j.Unfinished(t.Context(), "room", time.Now().Add(time.Hour)))
		wantNames(t, "")(j.Unfinished(t.Context(), "room", time.Now().Add(-time.Hour)))
	})
}

func TestARebuildKeepsEveryRowOutsideASpoiledPage(t *testing.T) {
	const streams, pageSize = 30, 4096
	ctx, dir, into := t.Context(), t.TempDir(), t.TempDir()
	j := openFolder(t, dir)
	for i := range streams {
		must(t, j.Append(ctx, write(fmt.Sprint(i), 0, fmt.Sprintf("<%d>%s", i, strings.Repeat("x", 900)), &index.Listing{Kind: "room", Members: []string{"ada"}})))
	}
	must(t, j.SavePeople(ctx, 0, nil, []Person{{ID: "ada", Data: []byte("both"), Keys: []string{"ada"}, Linked: true}}))
	must(t, j.Close())
	path := filepath.Join(dir, databaseFile)
	file, err := os.ReadFile(path)
	must(t, err)
	page := file[bytes.Index(file, []byte("<15>"))/pageSize*pageSize:][:pageSize]
	lost := bytes.Count(page, []byte(">xxx"))
	clear(page)
	must(t, os.WriteFile(path, file, 0o600))

	in, err := InspectFolder(ctx, dir)
	must(t, err)
	wantError(t, in.CheckPages(ctx), ErrDamaged)
	_, _, err = in.Load(ctx, "15")
	wantError(t, err, ErrDamaged)
	must(t, in.Close())

	wantNames(t, "events")(Rebuild(ctx, dir, into))
	j = openFolder(t, into)
	for table, want := range map[string]int{"events": streams - lost, "streams": streams, "members": streams, "people_revision": 1, "person_keys": 1} {
		if rows := count(t, j, table); rows != want {
			t.Errorf("%s has %d rows, want %d", table, rows, want)
		}
	}
	wantNames(t, "1")(j.names(ctx, `SELECT revision FROM people_revision`))
}
