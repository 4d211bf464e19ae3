package store

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"siam/hub/internal/index"
)

// tamper runs SQL on a folder's database file, as another program would.
func tamper(t *testing.T, dir, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, databaseFile))
	must(t, err)
	_, err = db.Exec(statement)
	must(t, err)
	must(t, db.Close())
}

func TestAnyFolderNameKeepsItsGames(t *testing.T) {
	names := []string{"two words", "caffè 象", "a#b", "100%", "%41", "it's", "-dash", "a&mode=memory", "deep/er/still"}
	if runtime.GOOS != "windows" {
		names = append(names, "what?", "file:x", ":memory:", `back\slash`)
	}
	t.Chdir(t.TempDir())
	for _, dir := range names {
		j := openFolder(t, dir)
		create(t, j, "a", index.Listing{})
		must(t, Backup(t.Context(), dir, dir+".db"))
		must(t, j.Close())
		for _, file := range []string{filepath.Join(dir, databaseFile), dir + ".db"} {
			if info, err := os.Stat(file); err != nil || info.Size() == 0 {
				t.Fatalf("%s holds no database (%v)", file, err)
			}
		}
		wantEvents(t, openFolder(t, dir), "a", "opened")
	}
}

func TestCommitsAreSynced(t *testing.T) {
	writer := openFolder(t, t.TempDir()).engine.(*sqliteEngine).writer
	var mode string
	var level int
	must(t, writer.QueryRowContext(t.Context(), `SELECT * FROM pragma_journal_mode, pragma_synchronous`).Scan(&mode, &level))
	if mode != "wal" || level != 2 {
		t.Errorf("the journal mode is %s and synchronous is %d, want wal and 2 (FULL)", mode, level)
	}
}

func TestSyncsReachTheDriveOfAMac(t *testing.T) {
	j := openFolder(t, t.TempDir())
	for name, from := range map[string]querier{"the writer": j.engine.(*sqliteEngine).writer, "the pool": j.db} {
		for _, pragma := range []string{"fullfsync", "checkpoint_fullfsync"} {
			if on, err := collect(t.Context(), from, scanName, "PRAGMA "+pragma); len(on) != 1 || on[0] != "1" {
				t.Errorf("%s has %s %v (%v)", name, pragma, on, err)
			}
		}
	}
}

func TestASecondServerIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := openFolder(t, dir)
	_, err := OpenSQLite(t.Context(), dir)
	wantError(t, err, ErrInUse)
	create(t, first, "a", index.Listing{})
	must(t, first.Close())
	wantEvents(t, openFolder(t, dir), "a", "opened")
}

func TestAStrangeDatabaseIsRefusedUntouched(t *testing.T) {
	for words, spoil := range map[string]func(dir string){
		"newer siam": func(dir string) {
			must(t, openFolder(t, dir).Close())
			tamper(t, dir, `PRAGMA user_version = 999`)
		},
		"another program's": func(dir string) { tamper(t, dir, `CREATE TABLE recipes (name)`) },
		"not a database": func(dir string) {
			must(t, os.WriteFile(filepath.Join(dir, databaseFile), bytes.Repeat([]byte("text "), 999), 0o600))
		},
	} {
		dir := t.TempDir()
		spoil(dir)
		before, err := os.ReadFile(filepath.Join(dir, databaseFile))
		must(t, err)
		_, err = OpenSQLite(t.Context(), dir)
		wantMessage(t, err, words)
		_, err = VisitSQLite(t.Context(), dir)
		wantMessage(t, err, words)
		if after, _ := os.ReadFile(filepath.Join(dir, databaseFile)); !bytes.Equal(before, after) {
			t.Errorf("refusing a database as %q changed it", words)
		}
	}
}

func TestAMigrationRunsWholeOrNotAtAll(t *testing.T) {
	j := openFolder(t, t.TempDir())
	create(t, j, "a", index.Listing{})
	steps, err := migrations("sqlite")
	must(t, err)
	current := len(steps)
	steps = append(steps, `ALTER TABLE streams ADD COLUMN note TEXT`)
	wantVersion := func(want int) {
		t.Helper()
		if got, err := sqliteVersion(t.Context(), j.db); got != want {
			t.Fatalf("the schema is version %d (%v), want %d", got, err, want)
		}
	}

	wantMessage(t, migrateSQLite(t.Context(), j.db, current, append(steps, `nonsense`)), fmt.Sprint("version ", current+2))
	wantVersion(current)
	must(t, migrateSQLite(t.Context(), j.db, current, steps))
	wantVersion(current + 1)
	wantEvents(t, j, "a", "opened")
}

func TestAVisitorDeletesBesideTheServer(t *testing.T) {
	dir := t.TempDir()
	_, err := VisitSQLite(t.Context(), dir)
	wantMessage(t, err, "holds no siam.db")
	server := openFolder(t, dir)
	create(t, server, "a", index.Listing{})
	must(t, server.Append(t.Context(), write("a", 1, "regrettable", nil)))
	deletions, err := server.Deletions(t.Context())
	must(t, err)

	visitor, err := VisitSQLite(t.Context(), dir)
	must(t, err)
	must(t, visitor.Delete(t.Context(), "a"))
	must(t, visitor.Close())
	wantNames(t, "a")(deletions.Next(t.Context()))
	wantError(t, server.Append(t.Context(), write("a", 2, "late", nil)), ErrConflict)

	must(t, server.Close())
	if file, _ := os.ReadFile(filepath.Join(dir, databaseFile)); bytes.Contains(file, []byte("regrettable")) {
		t.Error("a deleted event can still be read in the file")
	}
}

func TestADamagedStreamIsNotLoadedInPart(t *testing.T) {
	j := openFolder(t, t.TempDir())
	must(t, j.Append(t.Context(), write("a", 0, "one two three", &index.Listing{Kind: "room"})))
	_, err := j.db.Exec(`DELETE FROM events WHERE id = 2`)
	must(t, err)
	_, _, err = j.Load(t.Context(), "a")
	wantMessage(t, err, "damaged")
}

func TestAFullDatabaseRefusesAndRecovers(t *testing.T) {
	j := openFolder(t, t.TempDir())
	create(t, j, "a", index.Listing{})
	limit := func(pages int) {
		_, err := j.engine.(*sqliteEngine).writer.ExecContext(t.Context(), fmt.Sprint(`PRAGMA max_page_count = `, pages))
		must(t, err)
	}
	large := strings.Repeat("x", 1<<16)
	limit(1)
	wantMessage(t, j.Append(t.Context(), write("a", 1, "small "+large, nil)), "full")
	wantEvents(t, j, "a", "opened")
	limit(1 << 20)
	must(t, j.Append(t.Context(), write("a", 1, "small "+large, nil)))
	wantEvents(t, j, "a", "opened small "+large)
}

// A step that scans or sorts a table grows with the number of stored games.
func TestQueriesKeepToIndexes(t *testing.T) {
	j := openFolder(t, t.TempDir())
	for query, allowed := range map[string][]string{
		awakeQuery:               nil,
		listedQuery:              {"SCAN streams USING INDEX streams_listed"},
		memberQuery:              nil,
		wakeQuery:                nil,
		summaryQuery:             nil,
		partQuery:                nil,
		partsQuery:               nil,
		j.unsummarisedQuery():    {"SCAN streams USING INDEX streams_unsummarised"},
		j.sweepQuery("expires"):  nil,
		j.sweepQuery("finished"): nil,
		j.engine.eventsQuery():   {"SCAN chain", "USE TEMP B-TREE FOR ORDER BY"},
	} {
		plan, err := collect(t.Context(), j.db, func(rows *sql.Rows, step *string) error {
			return rows.Scan(new(int), new(int), new(int), step)
		}, "EXPLAIN QUERY PLAN "+query, 1, 1, 1, 1, 1)
		must(t, err)
		steps := strings.Join(plan, "\n")
		if !strings.Contains(steps, "USING") {
			t.Errorf("%s\nuses no index:\n%s", query, steps)
		}
		for _, step := range allowed {
			steps = strings.ReplaceAll(steps, step, "")
		}
		if strings.Contains(steps, "SCAN") || strings.Contains(steps, "TEMP B-TREE") {
			t.Errorf("%s\nscans or sorts:\n%s", query, steps)
		}
	}
}
