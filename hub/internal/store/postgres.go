package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// postgresReaders is the size of the pool for all but commits and heartbeats,
// which have a connection each so that a crowd of readers cannot delay them.
const postgresReaders = 8

// OpenPostgres opens the journal in the database at url, creating or
// migrating its tables as needed. Any number of processes may do so at once.
func OpenPostgres(ctx context.Context, url string) (*Journal, error) {
	return openPostgres(ctx, url, migratePostgres)
}

// VisitPostgres is OpenPostgres for a command that must create and migrate
// nothing, because it runs beside the nodes.
func VisitPostgres(ctx context.Context, url string) (*Journal, error) {
	return openPostgres(ctx, url, func(ctx context.Context, db *sql.DB, steps []string) error {
		var version int
		if err := db.QueryRowContext(ctx, postgresVersionQuery).Scan(&version); err != nil {
			return err
		}
		return requireVersion(version, steps)
	})
}

func openPostgres(ctx context.Context, url string, prepare func(context.Context, *sql.DB, []string) error) (*Journal, error) {
	config, err := parsePostgresURL(url)
	if err != nil {
		return nil, err
	}
	steps, err := migrations("postgres")
	if err != nil {
		return nil, err
	}
	pools := newPostgresPools(config)
	e := &postgresEngine{
		pools:   pools,
		db:      pools.open(postgresReaders),
		writer:  pools.open(1),
		pulse:   pools.open(1),
		name:    rand.Text(),
		version: len(steps),
	}
	if err := prepare(ctx, e.db, steps); err != nil {
		return nil, errors.Join(fmt.Errorf("open the PostgreSQL database on %s: %w", config.Host, err), e.close())
	}
	return newJournal(e.db, e), nil
}

// parsePostgresURL never repeats url in its errors, since it may hold a password.
func parsePostgresURL(url string) (*pgx.ConnConfig, error) {
	const form = "postgres://USER:PASSWORD@HOST:PORT/DATABASE"
	url = strings.TrimSpace(url)
	if !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		return nil, errors.New("the database must be a URL like " + form + "; the embedded database's folder is -data")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("cannot use the database's URL: check that it reads " + form +
			", that signs such as @ / # % in the password are percent-encoded, and that its options and their files are right")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
		if hasSeveralHosts(config) {
			config.ConnectTimeout = time.Second // for each, so that a dead one leaves a write time to try the next
		}
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "siam"
	}
	return config, nil
}

const postgresVersionQuery = `SELECT coalesce(max(version), 0) FROM siam_schema`

// migratePostgres tries again if it is the loser of a deadlock with an older node.
func migratePostgres(ctx context.Context, db *sql.DB, steps []string) error {
	const deadlock, noPrivilege, attempts = "40P01", "42501", 5
	for attempt := 1; ; attempt++ {
		err := upgradePostgres(ctx, db, steps)
		refused, ok := errors.AsType[*pgconn.PgError](err)
		if ok && refused.Code == noPrivilege {
			return fmt.Errorf("%w: the database must belong to the user in its URL, as after ALTER DATABASE siam OWNER TO siam", err)
		}
		if !ok || refused.Code != deadlock || attempt == attempts {
			return err
		}
	}
}

func upgradePostgres(ctx context.Context, db *sql.DB, steps []string) error {
	return transact(ctx, db, func(tx *sql.Tx) error {
		// The lock makes nodes that start together take turns, and the
		// timeout frees it from one that freezes.
		_, err := tx.ExecContext(ctx, fmt.Sprintf(`
			SET LOCAL idle_in_transaction_session_timeout = '10s';
			SELECT pg_advisory_xact_lock(%d);
			CREATE TABLE IF NOT EXISTS siam_schema (version integer PRIMARY KEY)`, applicationID))
		if err != nil {
			return err
		}
		var version int
		if err := tx.QueryRowContext(ctx, postgresVersionQuery).Scan(&version); err != nil {
			return err
		}
		if err := upgrade(ctx, tx, version, steps, `INSERT INTO siam_schema VALUES (%d)`); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM receipts WHERE written < now() - interval '1 day'`)
		return err
	})
}
