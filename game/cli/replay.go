package cli

import (
	"context"
	"fmt"
	"os"

	"siam/game"
)

func replay(_ context.Context, c *command) error {
	files, err := c.parse(1)
	if err != nil {
		return err
	}
	record, err := c.readRecord(files[0])
	if err != nil {
		return err
	}
	positions, _, err := record.Positions()
	if err != nil {
		return err
	}
	c.stdout.printf("%s\n%s\n", positions[len(positions)-1], record.Result)
	return nil
}

func (c *command) readRecord(path string) (game.Record, error) {
	if path == "-" {
		return game.ReadRecord(c.stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return game.Record{}, err
	}
	defer func() { _ = file.Close() }()
	record, err := game.ReadRecord(file)
	if err != nil {
		return game.Record{}, fmt.Errorf("%s: %w", path, err)
	}
	return record, nil
}
