//go:build all && linux

package storage

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/postgres"
)

// A database is an embedded one in a folder, or one of PostgreSQL.
type database struct {
	folder   string
	postgres *postgres.Server
	name     string
}

func onEachDatabase(t *testing.T, test func(*testing.T, database)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(t, database{folder: t.TempDir()}) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, newPostgres(t)) })
}

func newPostgres(t *testing.T) database {
	return database{postgres: postgres.Start(t), name: "template0"}.clone(t)
}

var clones atomic.Int64

// clone copies a database that nothing serves, as it lies.
func (d database) clone(t *testing.T) database {
	copied := database{t.TempDir(), d.postgres, fmt.Sprint("siam", clones.Add(1))}
	if d.postgres == nil {
		client.Check(t, os.CopyFS(copied.folder, os.DirFS(d.folder)))
	} else {
		client.Must(d.postgres.Connect().Exec(t.Context(), "CREATE DATABASE "+copied.name+" TEMPLATE "+d.name))(t)
	}
	return copied
}

func (d database) url() string {
	return strings.Replace(d.postgres.URL, "/postgres?", "/"+d.name+"?", 1)
}

func (d database) flags() []string {
	if d.postgres == nil {
		return []string{"-data", d.folder}
	}
	return []string{"-database", d.url()}
}

// serve starts a build of siam, which is today's if binary is empty.
func (d database) serve(t *testing.T, binary string) *server.Server {
	t.Helper()
	return server.StartWith(t, server.Config{Binary: binary, Data: d.folder, Args: append(d.flags(), "-rate-limit=false")})
}

// open only reads an embedded database, so that a killed server's log is left for the next to recover.
func (d database) open(t *testing.T) *sql.DB {
	if d.postgres == nil {
		return client.Must(sql.Open("sqlite", "file:"+filepath.Join(d.folder, "siam.db")+"?mode=ro&_pragma=busy_timeout(60000)"))(t)
	}
	return client.Must(sql.Open("pgx", d.url()))(t)
}

// count runs a query for one number.
func (d database) count(t *testing.T, query string) (n int) {
	t.Helper()
	db := d.open(t)
	defer func() { _ = db.Close() }()
	client.Check(t, db.QueryRowContext(t.Context(), query).Scan(&n))
	return n
}

func (d database) schema(t *testing.T) int {
	if d.postgres == nil {
		return d.count(t, "PRAGMA user_version")
	}
	return d.count(t, "SELECT max(version) FROM siam_schema")
}

const unsummarised = "SELECT count(*) FROM streams WHERE summary IS NULL"
