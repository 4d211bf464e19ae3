package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// blindSteps is how many row numbers in a row may be unreadable before the rest
// of a table counts as lost.
const blindSteps = 20_000

// Rebuild copies every row that can be read from the embedded database in dir to
// a new one in the folder into. It returns the tables that it could not read whole.
func Rebuild(ctx context.Context, dir, into string) (incomplete []string, err error) {
	from, err := InspectFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	// The copy has the same schema, and is migrated when it is next opened.
	to, err := createAtVersion(ctx, into, from.version)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, to.Close()) }()
	tables, err := collect(ctx, to, scanName, `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`)
	if err != nil {
		return nil, err
	}
	err = transact(ctx, to, func(tx *sql.Tx) error {
		for _, table := range tables {
			c := tableCopy{from: from.db, to: tx, table: table}
			if whole, err := c.run(ctx); err != nil {
				return fmt.Errorf("copy the table %s: %w", table, err)
			} else if !whole {
				incomplete = append(incomplete, table)
			}
		}
		// A new event must not take the number of a lost one, at which a stream still points.
		_, err := tx.ExecContext(ctx, `UPDATE streams SET head = NULL WHERE head NOT IN (SELECT id FROM events)`)
		return err
	})
	return incomplete, err
}

type tableCopy struct {
	from   *sql.DB
	to     *sql.Tx
	table  string
	copied int
	last   int64 // the highest rowid read
	lossy  bool
}

func (c *tableCopy) run(ctx context.Context) (whole bool, err error) {
	// The row that a migration puts in a table of one row gives way to the stored one.
	seeded, err := collect(ctx, c.to, scanName, `SELECT rowid FROM `+c.table)
	if err != nil {
		err = c.fromBothEnds(ctx)
		return !c.lossy, err
	}
	for blind := 0; blind < blindSteps; blind++ {
		before := c.last
		ended, err := c.scan(ctx, fmt.Sprintf(`SELECT rowid, * FROM %s WHERE rowid >= %d ORDER BY rowid`, c.table, c.last+1))
		if err != nil {
			return false, err
		} else if ended {
			break
		}
		if c.last > before {
			blind = 0
		}
		c.last++
	}
	if len(seeded) > 0 && c.copied > 0 {
		_, err = c.to.ExecContext(ctx, `DELETE FROM `+c.table+` WHERE rowid IN (`+strings.Join(seeded, ", ")+`)`)
	}
	return !c.lossy, err
}

// fromBothEnds copies a table that has no rowid up to its damage, and back down
// to it. Then it reads the table's indexes, of which some hold every column.
func (c *tableCopy) fromBothEnds(ctx context.Context) error {
	keys, err := collect(ctx, c.to, scanName, `SELECT name FROM pragma_table_info($1) WHERE pk > 0 ORDER BY pk`, c.table)
	if err != nil {
		return err
	}
	indexes, err := collect(ctx, c.to, scanName, `SELECT name FROM pragma_index_list($1) WHERE origin = 'c' AND NOT partial`, c.table)
	if err != nil {
		return err
	}
	ways := []string{`ORDER BY ` + strings.Join(keys, ", "), `ORDER BY ` + strings.Join(keys, " DESC, ") + ` DESC`}
	for _, index := range indexes {
		ways = append(ways, `INDEXED BY `+index)
	}
	for _, way := range ways {
		if ended, err := c.scan(ctx, `SELECT 0, * FROM `+c.table+` `+way); ended || err != nil {
			c.lossy = !ended
			return err
		}
	}
	return nil
}

// scan copies rows, each after its rowid, and says whether it met their end and no damage.
func (c *tableCopy) scan(ctx context.Context, query string) (ended bool, err error) {
	_, err = collect(ctx, c.from, func(rows *sql.Rows, _ *struct{}) error {
		values, err := scanValues(rows)
		if err != nil {
			return err
		}
		rowid, _ := values[0].(int64)
		c.last = max(c.last, rowid)
		marks := strings.Join(slices.Repeat([]string{"?"}, len(values)-1), ", ")
		_, err = c.to.ExecContext(ctx, `INSERT OR IGNORE INTO `+c.table+` VALUES (`+marks+`)`, values[1:]...)
		if isMisfit(err) {
			c.lossy = true
			return nil
		}
		c.copied++
		return err
	}, query)
	if isCorruption(err) {
		c.lossy = true
		return false, nil
	}
	return err == nil, err
}
