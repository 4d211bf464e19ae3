package cli

import (
	"context"
	"fmt"
	"os"

	"siam/game"
	"siam/game/cli/command"
)

func replay(_ context.Context, c *command.Call) error {
	files, err := c.Parse()
	if err != nil {
		return err
	}
	record, err := readRecord(c, files[0])
	if err != nil {
		return err
	}
	positions, _, err := record.Positions()
	if err != nil {
		return err
	}
	c.Stdout.Printf("%s\n%s\n", positions[len(positions)-1], record.Result)
	return nil
}

// readRecord lists what the reader skipped on standard error.
func readRecord(c *command.Call, path string) (game.Record, error) {
	source, where := c.Stdin, ""
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return game.Record{}, err
		}
		defer func() { _ = file.Close() }()
		source, where = file, path+": "
	}
	record, notes, err := game.ReadRecordWithNotes(source)
	if err != nil {
		return game.Record{}, fmt.Errorf("%s%w", where, err)
	}
	for _, note := range notes {
		c.Stderr.Printf("%s%v\n", where, note)
	}
	return record, nil
}
