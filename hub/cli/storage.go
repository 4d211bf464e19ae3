package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"time"

	"siam/game/cli/command"
	"siam/hub/internal/guest"
	"siam/hub/internal/store"
	"siam/hub/internal/watch"
)

// databaseFlag adds -database.
func databaseFlag(flags *flag.FlagSet, database *string) {
	flags.StringVar(database, "database", "", "the `URL` of a PostgreSQL database that nodes share, such as postgres://siam@db/siam")
}

// storageFlags adds the flags that say where the journal is.
func storageFlags(flags *flag.FlagSet) (dir, database *string) {
	dir, database = new(string), new(string)
	dataFlag(flags, dir)
	databaseFlag(flags, database)
	return dir, database
}

// visitJournal opens the journal beside the server that may be using it, and names its place.
func visitJournal(ctx context.Context, dir, database string) (journal *store.Journal, place string, err error) {
	if database != "" {
		journal, err = store.VisitPostgres(ctx, database)
		return journal, "the PostgreSQL database", err
	}
	journal, err = store.VisitSQLite(ctx, dir)
	return journal, dir, err
}

const backupHelp = `Copies the embedded database to a new file, even while it is served.
To restore it, put the file in an empty data folder as siam.db. If a room or a
party is damaged, it writes the copy, names that one, and exits with 1.`

func backup(ctx context.Context, c *command.Call) error {
	dir, database := storageFlags(c.Flags)
	operands, err := c.Parse()
	if err != nil {
		return err
	}
	file := operands[0]
	switch {
	case *database != "":
		return command.Wrongf("-database or SIAM_DATABASE puts the games in PostgreSQL: back that up with pg_dump")
	case file == "" || file == "-":
		return command.Wrongf("FILE must name a new file: a backup cannot go to standard output")
	}
	if err := store.Backup(ctx, *dir, file); err != nil {
		return err
	}
	c.Stdout.Printf("Copied the database in %s to %s\n", *dir, file)
	return checkBackup(ctx, file)
}

const deleteHelp = `Deletes a room with its games and chat, for good. ROOM is its id or its link.
A running server stops serving it within two seconds. A party is deleted the
same way, and its rooms stay.`

func deleteRoom(ctx context.Context, c *command.Call) (err error) {
	dir, database := storageFlags(c.Flags)
	operands, err := c.Parse()
	if err != nil {
		return err
	}
	id, wellFormed := guest.ReadLink(operands[0])
	if !wellFormed && !watch.InLink(operands[0]) {
		return command.Wrongf("%q is neither a room's id, which is ten letters and digits, nor its link", operands[0])
	}
	journal, place, err := visitJournal(ctx, *dir, *database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	if !wellFormed {
		if id, err = readWatchLink(ctx, journal, operands[0]); err != nil {
			return err
		}
	}
	switch err := journal.Delete(ctx, id); {
	case errors.Is(err, store.ErrNotFound):
		return fmt.Errorf("there is no room %s in %s", id, place)
	case err != nil:
		return err
	}
	c.Stdout.Printf("Deleted %s\n", id)
	return nil
}

// readWatchLink returns the id that a watch-only link stands for.
func readWatchLink(ctx context.Context, journal *store.Journal, link string) (string, error) {
	keys, err := journal.WatchKeys(ctx, watch.NewKey())
	if err != nil {
		return "", err
	}
	var ids watch.IDs
	ids.SetKeys(keys[0], keys[1:]...)
	id, known := ids.ReadLink(link)
	if !known {
		return "", fmt.Errorf("%q is not a watch-only link of this site", link)
	}
	return id, nil
}

const migrateHelp = `Copies every room and party of the embedded database into PostgreSQL, all or
none, and checks each copy. Stop the folder's server first. The folder is kept.`

func migrate(ctx context.Context, c *command.Call) error {
	dir, database := storageFlags(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *database == "" {
		return command.Wrongf("-database is missing: it names the PostgreSQL database to copy into")
	}
	shown := time.Now()
	streams, err := store.Transfer(ctx, *dir, *database, func(done, total int) {
		if time.Since(shown) > 2*time.Second {
			shown = time.Now()
			c.Stderr.Printf("%d of %d\n", done, total)
		}
	})
	if err != nil {
		return err
	}
	c.Stdout.Printf("Rooms and parties copied and checked: %d. Serve with -database from now on; %s is no longer needed.\n", streams, *dir)
	return nil
}
