//go:build all && linux

package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// checkUpgrade starts today's server, and finds the past whole both during the backfill and after it.
func (p *past) checkUpgrade(t *testing.T, db database) {
	t.Helper()
	s := db.serve(t, "")
	p.checkWhole(t, s.URL)
	db.awaitBackfill(t)
	p.checkWhole(t, s.URL)
	p.playOn(t, s.URL)
	wantRun(t, 0, "Damaged: 0.", append([]string{"check"}, db.flags()...)...)
	s.Stop()
	if strings.Contains(s.Log(), "level=ERROR") {
		t.Error("the server logged an error")
	}
}

func (d database) awaitBackfill(t *testing.T) {
	t.Helper()
	wait.For(t, "the backfill", func() bool { return d.count(t, unsummarised) == 0 })
}

func TestWhatTheReleaseStoredOpensWhole(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, db database) {
		p := live(t, db)
		p.checkUpgrade(t, db)

		events := db.count(t, "SELECT count(*) FROM events")
		for _, line := range [][]string{
			append(db.flags(), "-addr", server.Addr(t)),
			slices.Concat([]string{"delete"}, db.flags(), []string{p.host.Party}),
		} {
			if _, said, code := server.RunBinary(t, server.Released(t), line...); code == 0 || !strings.Contains(said, "newer siam") {
				t.Errorf("on the upgraded database, the release's %v exits with %d and says %q", line, code, said)
			}
		}
		if now := db.count(t, "SELECT count(*) FROM events"); now != events {
			t.Errorf("the release left %d of %d events", now, events)
		}
	})
}

func TestTheReleasesFolderMovesToPostgreSQL(t *testing.T) {
	t.Parallel()
	folder, db := database{folder: t.TempDir()}, newPostgres(t)
	p := live(t, folder)
	if _, said, code := server.Run(t, "migrate", "-data", folder.folder, "-database", db.url()); code != 0 {
		t.Fatal(said)
	}
	p.checkUpgrade(t, db)
}

// killWhen starts today's server, and ends it with SIGKILL as soon as a condition holds.
func (d database) killWhen(t *testing.T, due func(*server.Process) bool) {
	t.Helper()
	cmd := server.Command(client.Must(server.Binary())(t), append(d.flags(), "-addr", server.Addr(t))...)
	process := client.Must(server.Spawn(cmd, func(*server.Process) bool { return true }))(t)
	defer process.Kill()
	// The pauses of wait.For are longer than a migration.
	for began := time.Now(); !due(process); time.Sleep(200 * time.Microsecond) {
		if process.Exited() || time.Since(began) > wait.Patience {
			t.Fatalf("the server did not come to the point of its kill:\n%s", &process.Stderr)
		}
	}
}

func TestAKillDuringTheBackfillLosesNothing(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, stored database) {
		p, random := live(t, stored), rand.New(rand.NewPCG(11, 0))
		streams, interrupted := stored.count(t, "SELECT count(*) FROM streams"), 0
		for range 2 {
			db := stored.clone(t)
			for left := streams; left > 20; {
				target, watch := left-1-random.IntN(20), db.open(t)
				db.killWhen(t, func(*server.Process) bool {
					// The query fails until the migration has added its column.
					return watch.QueryRow(unsummarised).Scan(&left) == nil && left <= target
				})
				client.Check(t, watch.Close())
				if left = db.count(t, unsummarised); left > 0 {
					interrupted++
				}
			}
			p.checkUpgrade(t, db)
		}
		if t.Logf("%d kills interrupted the backfill", interrupted); interrupted == 0 {
			t.Error("every kill came too late")
		}
	})
}

// SQLite migrates in one transaction inside the server, so the kills are spread over the time that a start takes.
func TestAKillDuringSQLitesMigrationLosesNothing(t *testing.T) {
	t.Parallel()
	stored := database{folder: t.TempDir()}
	p, random := live(t, stored), rand.New(rand.NewPCG(11, 1))
	client.Must(server.Binary())(t)
	timed := stored.clone(t)
	began := time.Now()
	timed.killWhen(t, server.HasSpoken)
	start, schemas := time.Since(began), map[int]int{}
	for range 5 {
		db := stored.clone(t)
		for kills := 0; kills < 10; kills++ {
			due := time.Now().Add(time.Duration(random.Float64() * float64(start)))
			db.killWhen(t, func(*server.Process) bool { return time.Now().After(due) })
			left := db.clone(t)
			if n := left.count(t, "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'"); n > 0 {
				t.Fatalf("the database has %d faults", n)
			}
			schema := left.schema(t)
			if schemas[schema]++; schema > 1 {
				break
			}
		}
		p.checkUpgrade(t, db)
	}
	t.Logf("kills by the schema that they left: %v", schemas)
}

// A trigger halts PostgreSQL's migration after each of its statements in turn.
func TestAKillAfterEachStatementOfPostgreSQLsMigrationLosesNothing(t *testing.T) {
	t.Parallel()
	db := newPostgres(t)
	p := live(t, db)
	pool := db.open(t)
	defer func() { _ = pool.Close() }()
	conn := client.Must(pool.Conn(t.Context()))(t)
	defer func() { _ = conn.Close() }()
	run := func(statement string) { client.Must(conn.ExecContext(t.Context(), statement))(t) }
	run(`CREATE SEQUENCE statements_left MINVALUE -1000 MAXVALUE 1000 INCREMENT -1;
		CREATE FUNCTION halt() RETURNS event_trigger LANGUAGE plpgsql AS $$
		BEGIN IF nextval('statements_left') = 0 THEN PERFORM pg_advisory_xact_lock(7, 7); END IF; END $$;
		CREATE EVENT TRIGGER halt ON ddl_command_end EXECUTE FUNCTION halt()`)

	statement := 1
	for ; ; statement++ {
		run(fmt.Sprintf("SELECT setval('statements_left', %d), pg_advisory_lock(7, 7)", statement))
		var halted int
		db.killWhen(t, func(process *server.Process) bool {
			err := conn.QueryRowContext(t.Context(), "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 7 AND NOT granted").Scan(&halted)
			return !errors.Is(err, sql.ErrNoRows) || server.HasSpoken(process)
		})
		run("SELECT pg_advisory_unlock(7, 7)")
		if halted == 0 {
			break
		}
		wait.For(t, "PostgreSQL to miss its client", func() bool {
			return db.count(t, fmt.Sprint("SELECT count(*) FROM pg_stat_activity WHERE pid = ", halted)) == 0
		})
		if schema := db.schema(t); schema != 1 {
			t.Fatalf("a kill after statement %d leaves schema %d", statement, schema)
		}
	}
	if t.Logf("%d kills interrupted the migration", statement-1); statement < 10 {
		t.Error("the trigger missed the migration")
	}
	p.checkUpgrade(t, db)
}
