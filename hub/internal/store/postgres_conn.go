package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"strconv"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// postgresConnector makes connections on which every statement runs at READ
// COMMITTED, whatever the database's default. Fencing and heartbeats count on it:
// a statement that waits for a row must then see the row, and not fail.
type postgresConnector struct {
	driver.Connector                  // for a session of our own
	shared           driver.Connector // prepares no statement by name
	pooled           atomic.Bool      // a pooler has been seen
}

func newPostgresConnector(config pgx.ConnConfig, options ...stdlib.OptionOpenDB) *postgresConnector {
	shared := config
	shared.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	return &postgresConnector{Connector: stdlib.GetConnector(config, options...), shared: stdlib.GetConnector(shared, options...)}
}

func (c *postgresConnector) Connect(ctx context.Context) (driver.Conn, error) {
	if !c.pooled.Load() {
		conn, err := c.Connector.Connect(ctx)
		if err != nil {
			return nil, err
		}
		own, err := takeSession(ctx, conn.(*stdlib.Conn).Conn())
		if own && err == nil {
			return conn, nil
		}
		_ = conn.Close()
		if err != nil {
			return nil, errors.Join(errNotSent, err)
		}
		c.pooled.Store(true)
	}
	conn, err := c.shared.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return pooledConn{conn.(*stdlib.Conn)}, nil
}

// errNotSent marks a failure that came before a statement could be sent.
var errNotSent = errors.New("cannot set up a connection")

// takeSession sets the isolation of a session that is the connection's own. A
// pooler shows itself by greeting with a process id that is not the server's.
func takeSession(ctx context.Context, conn *pgx.Conn) (own bool, err error) {
	var pid string
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()::text`, pgx.QueryExecModeSimpleProtocol).Scan(&pid); err != nil {
		return false, err
	}
	if pid != strconv.Itoa(int(conn.PgConn().PID())) {
		return false, nil
	}
	_, err = conn.Exec(ctx, `SET default_transaction_isolation = 'read committed'`)
	return true, err
}

// A pooledConn leaves nothing in the session, since a pooler may give each
// transaction another one. Each transaction names its isolation.
type pooledConn struct{ *stdlib.Conn }

func (c pooledConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	options.Isolation = driver.IsolationLevel(sql.LevelReadCommitted)
	return c.Conn.BeginTx(ctx, options)
}

func (c pooledConn) inTransaction() bool { return c.Conn.Conn().PgConn().TxStatus() != 'I' }

func (c pooledConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	if c.inTransaction() {
		return c.Conn.ExecContext(ctx, query, args)
	}
	rows, err := c.alone(ctx, query, args)
	return driver.RowsAffected(rows.affected), err
}

func (c pooledConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	if c.inTransaction() {
		return c.Conn.QueryContext(ctx, query, args)
	}
	return c.alone(ctx, query, args)
}

// alone sends a statement with its BEGIN and COMMIT at once, so that a node that
// freezes holds no lock.
func (c pooledConn) alone(ctx context.Context, query string, args []driver.NamedValue) (*readRows, error) {
	conn, rows, values := c.Conn.Conn(), &readRows{}, make([]any, len(args))
	if conn.IsClosed() {
		return rows, driver.ErrBadConn
	}
	for i, arg := range args {
		values[i] = arg.Value
	}
	var batch pgx.Batch
	batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	batch.Queue(query, values...).Query(rows.read)
	batch.Queue(`COMMIT`)
	err := conn.SendBatch(ctx, &batch).Close()
	if err != nil && !conn.IsClosed() && c.inTransaction() {
		if _, failed := conn.Exec(ctx, `ROLLBACK`); failed != nil {
			_ = c.Close()
		}
	}
	return rows, err
}

// readRows is an answer that has been read to its end.
type readRows struct {
	columns  []string
	rows     [][]any
	affected int64
}

func (r *readRows) read(rows pgx.Rows) (err error) {
	if err := rows.Err(); err != nil {
		return err
	}
	for _, field := range rows.FieldDescriptions() {
		r.columns = append(r.columns, field.Name)
	}
	r.rows, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) ([]any, error) { return row.Values() })
	r.affected = rows.CommandTag().RowsAffected()
	return err
}

func (r *readRows) Columns() []string { return r.columns }

func (r *readRows) Close() error { return nil }

func (r *readRows) Next(into []driver.Value) (err error) {
	if len(r.rows) == 0 {
		return io.EOF
	}
	for i, value := range r.rows[0] {
		if into[i], err = driver.DefaultParameterConverter.ConvertValue(value); err != nil {
			return err
		}
	}
	r.rows = r.rows[1:]
	return nil
}
