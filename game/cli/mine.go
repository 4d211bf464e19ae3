package cli

import (
	"context"
	"errors"
	"strings"

	"siam/game"
	"siam/game/internal/selfplay"
)

func mine(ctx context.Context, c *command) error {
	var m selfplay.Mining
	c.flags.IntVar(&m.WinIn, "win-in", 3, "the length of the puzzles: 2, 3 or 4 moves")
	c.flags.IntVar(&m.Count, "count", 10, "how many puzzles to find")
	c.flags.Uint64Var(&m.Seed, "seed", 1, "decides the games")
	rules := c.rulesFlag()
	if _, err := c.parse(0); err != nil {
		return err
	}
	if m.WinIn < 2 || m.WinIn > 4 || m.Count < 1 {
		return wrongCallf("-win-in is 2, 3 or 4, and -count is at least 1")
	}
	if err := rules.CheckStart(game.Start()); err != nil {
		return wrongCall{err}
	}
	if !rules.Winnable(game.Start()) {
		return errors.New("these blocked cells leave no rock that can be pushed off")
	}
	m.Rules = *rules
	return m.Run(ctx, func(p game.Position) error {
		c.stdout.printf("%d\t%s\n", m.WinIn, strings.TrimSpace(p.String()+"\t"+rules.String()))
		return c.stdout.err
	})
}
