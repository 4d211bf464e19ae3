package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"siam/game"
	"siam/game/cli/command"
	"siam/game/drill"
	"siam/game/internal/selfplay"
)

func mine(ctx context.Context, c *command.Call) error {
	var m selfplay.Mining
	c.Flags.IntVar(&m.WinIn, "win-in", 3, "the length of the puzzles: 2, 3 or 4 moves")
	c.Flags.IntVar(&m.Count, "count", 10, "how many puzzles to find")
	c.Flags.Uint64Var(&m.Seed, "seed", 1, "decides the games")
	theme := c.Flags.String("theme", "", fmt.Sprint("find drills of a theme instead: one of ", drill.Themes()))
	rules := rulesFlag(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if m.WinIn < 2 || m.WinIn > 4 || m.Count < 1 {
		return command.Wrongf("-win-in is 2, 3 or 4, and -count is at least 1")
	}
	if *theme != "" {
		if !slices.Contains(drill.Themes(), drill.Theme(*theme)) || *rules != (game.Rules{}) {
			return command.Wrongf("-theme is one of %v, and drills have the standard rules", drill.Themes())
		}
		return mineDrills(ctx, c, m, drill.Theme(*theme))
	}
	if err := rules.CheckStart(game.Start()); err != nil {
		return command.Wrongf("%w", err)
	}
	if !rules.Winnable(game.Start()) {
		return errors.New("these blocked cells leave no rock that can be pushed off")
	}
	m.Rules = *rules
	return m.Run(ctx, func(p game.Position) error {
		c.Stdout.Printf("%d\t%s\n", m.WinIn, strings.TrimSpace(p.String()+"\t"+rules.String()))
		return c.Stdout.Err()
	})
}

func mineDrills(ctx context.Context, c *command.Call, m selfplay.Mining, theme drill.Theme) error {
	var last drill.Drill
	m.WinIn = 2
	m.Fits = func(p game.Position) (found bool) {
		last, found = drill.Find(ctx, theme, p)
		return found
	}
	return m.Run(ctx, func(game.Position) error {
		c.Stdout.Printf("%s\n", last)
		return c.Stdout.Err()
	})
}
