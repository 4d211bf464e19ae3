package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// readOnlyTransaction is the code with which a former primary refuses a write.
const readOnlyTransaction = "25006"

// pingAfter is how long a connection may be idle before it is tried with a ping.
const pingAfter = time.Second

// postgresPools makes the pools of one journal, and keeps them on the server
// that takes writes. When one connection is refused a write, all are discarded:
// one that only reads would never learn that its answers are stale.
type postgresPools struct {
	config *pgx.ConnConfig
	// generation rises when the connections made so far are to be discarded.
	generation atomic.Int64
}

func newPostgresPools(config *pgx.ConnConfig) *postgresPools {
	p := &postgresPools{config: config}
	if config.ValidateConnect == nil {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	keepOpen := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if err.Code == readOnlyTransaction {
			p.discardConnections()
		}
		return keepOpen(conn, err)
	}
	return p
}

// discardConnections has each open connection replaced before its next use.
func (p *postgresPools) discardConnections() { p.generation.Add(1) }

func (p *postgresPools) open(connections int) *sql.DB {
	const key = "generation"
	isCurrent := func(conn *pgx.Conn) bool { return conn.PgConn().CustomData()[key] == p.generation.Load() }
	db := sql.OpenDB(newPostgresConnector(*p.config,
		stdlib.OptionAfterConnect(func(_ context.Context, conn *pgx.Conn) error {
			conn.PgConn().CustomData()[key] = p.generation.Load()
			return nil
		}),
		// A ping comes before the check below, and would wait on a server that is dead.
		stdlib.OptionShouldPing(func(_ context.Context, idle stdlib.ShouldPingParams) bool {
			return idle.IdleDuration > pingAfter && isCurrent(idle.Conn)
		}),
		stdlib.OptionResetSession(func(_ context.Context, conn *pgx.Conn) error {
			if !isCurrent(conn) {
				return driver.ErrBadConn
			}
			return nil
		})))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func hasSeveralHosts(config *pgx.ConnConfig) bool {
	return slices.ContainsFunc(config.Fallbacks, func(other *pgconn.FallbackConfig) bool {
		return other.Host != config.Host || other.Port != config.Port
	})
}
