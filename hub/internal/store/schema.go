package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

// schemas holds a folder of migrations for each database. A schema's version
// is the number of them that it has been through, so a released file never
// changes: a change is a new file.
//
//go:embed schema
var schemas embed.FS

// ErrNewerSchema means that a later release has written the database.
var ErrNewerSchema = errors.New("the database was written by a newer siam")

func migrations(database string) ([]string, error) {
	files, err := fs.Glob(schemas, "schema/"+database+"/*.sql")
	if err != nil {
		return nil, err
	}
	steps := make([]string, len(files))
	for i, file := range files {
		step, err := schemas.ReadFile(file)
		if err != nil {
			return nil, err
		}
		steps[i] = string(step)
	}
	return steps, nil
}

func checkVersion(version int, steps []string) error {
	if version > len(steps) {
		return fmt.Errorf("%w: its schema is version %d and this program knows up to %d, so upgrade siam",
			ErrNewerSchema, version, len(steps))
	}
	return nil
}

func requireVersion(version int, steps []string) error {
	if version < len(steps) {
		return errors.New("its schema is an older siam's: start this siam on it once to upgrade it")
	}
	return checkVersion(version, steps)
}

// upgrade runs the steps after version. Record is the statement that stores
// the new version, with %d in its place.
func upgrade(ctx context.Context, tx *sql.Tx, version int, steps []string, record string) error {
	if err := checkVersion(version, steps); err != nil || version == len(steps) {
		return err
	}
	for ; version < len(steps); version++ {
		if _, err := tx.ExecContext(ctx, steps[version]); err != nil {
			return fmt.Errorf("migrate to schema version %d: %w", version+1, err)
		}
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf(record, version))
	return err
}

// transact runs do in a transaction, which it commits unless do fails.
func transact(ctx context.Context, db *sql.DB, do func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}
