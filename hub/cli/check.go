package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"siam/game/cli/command"
	"siam/hub/internal/checkup"
	"siam/hub/internal/store"
)

const checkHelp = `Reads every room and party, and names those that are damaged. It changes nothing,
and the server can go on running. It exits with 1 if it finds damage.`

func check(ctx context.Context, c *command.Call) error {
	dir, database := storageFlags(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	report, err := checkStorage(ctx, *dir, *database)
	if err != nil {
		return err
	}
	for _, line := range damageLines(report) {
		c.Stdout.Printf("%s\n", line)
	}
	c.Stdout.Printf("Rooms and parties read: %d. Damaged: %d.\n", report.Streams, len(report.Findings))
	if report.Damaged() {
		return errors.New("the database is damaged: " + salvageHint)
	}
	return nil
}

const salvageHint = "`siam salvage FOLDER` keeps all that can be read"

func inspect(ctx context.Context, dir, database string) (*store.Inspection, error) {
	if database != "" {
		return store.InspectPostgres(ctx, database)
	}
	return store.InspectFolder(ctx, dir)
}

func checkStorage(ctx context.Context, dir, database string) (checkup.Report, error) {
	in, err := inspect(ctx, dir, database)
	if err != nil {
		return checkup.Report{}, err
	}
	report, err := checkup.Check(ctx, in)
	return report, errors.Join(err, in.Close())
}

func damageLines(report checkup.Report) (lines []string) {
	if report.File != nil {
		lines = append(lines, "the file is "+report.File.Error())
	}
	for _, finding := range report.Findings {
		lines = append(lines, finding.Damage.Error())
	}
	return lines
}

// checkBackup fails if the copy holds damage, so that a nightly job is heard of.
func checkBackup(ctx context.Context, file string) error {
	report, err := checkup.CheckFile(ctx, file)
	if err != nil {
		return fmt.Errorf("the backup is written, but cannot be read back: %w", err)
	}
	if report.Damaged() {
		return fmt.Errorf("the backup is written, but holds the database's damage:\n%s\n%s", strings.Join(damageLines(report), "\n"), salvageHint)
	}
	return nil
}

const salvageHelp = `Mends the rooms and parties that siam check names, even while they are served.
It first saves all that is stored of each in FOLDER, which must be new. If the
embedded database's file is damaged, it leaves that file alone and makes FOLDER a
new data folder, with every row that can be read.`

func salvage(ctx context.Context, c *command.Call) error {
	dir, database := storageFlags(c.Flags)
	operands, err := c.Parse()
	if err != nil {
		return err
	}
	into := operands[0]
	report, err := checkStorage(ctx, *dir, *database)
	if err != nil {
		return err
	}
	if !report.Damaged() {
		c.Stdout.Printf("Nothing is damaged.\n")
		return nil
	}
	if err := os.Mkdir(into, 0o700); err != nil {
		return fmt.Errorf("FOLDER must be a new folder: %w", err)
	}
	if report.File != nil {
		return rebuild(ctx, c, *dir, into)
	}
	journal, _, err := visitJournal(ctx, *dir, *database)
	if err != nil {
		return err
	}
	return errors.Join(mendAll(ctx, c, journal, *dir, *database, into), journal.Close())
}

func rebuild(ctx context.Context, c *command.Call, dir, into string) error {
	incomplete, err := store.Rebuild(ctx, dir, into)
	if err != nil {
		return err
	}
	if len(incomplete) > 0 {
		c.Stdout.Printf("Rows are lost from these tables: %s\n", strings.Join(incomplete, ", "))
	}
	journal, err := store.OpenSQLite(ctx, into)
	if err != nil {
		return err
	}
	if err := errors.Join(mendAll(ctx, c, journal, into, "", into), journal.Close()); err != nil {
		return err
	}
	c.Stdout.Printf("The damaged file is unchanged. Serve with -data %s from now on.\n", into)
	return nil
}

func mendAll(ctx context.Context, c *command.Call, journal *store.Journal, dir, database, into string) (err error) {
	in, err := inspect(ctx, dir, database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.Close()) }()
	report, err := checkup.Check(ctx, in)
	for _, f := range report.Findings {
		done, failure := checkup.Salvage(ctx, in, journal, f, into)
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("the %s %s is unchanged: %w", f.Kind, f.Name, failure))
			continue
		}
		c.Stdout.Printf("%s %s: %s\n", f.Kind, f.Name, done)
	}
	return err
}
