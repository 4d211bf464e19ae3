package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"siam/game"
	"siam/game/cli/command"
)

func replay(_ context.Context, c *command.Call) error {
	files, err := c.Parse()
	if err != nil {
		return err
	}
	record, err := readRecord(c.Stdin, files[0])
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

func readRecord(stdin io.Reader, path string) (game.Record, error) {
	if path == "-" {
		return game.ReadRecord(stdin)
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
