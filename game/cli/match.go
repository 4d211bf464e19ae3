package cli

import (
	"context"
	"fmt"

	"siam/game"
	"siam/game/cli/command"
	"siam/game/internal/search"
	"siam/game/internal/selfplay"
)

func match(ctx context.Context, c *command.Call) error {
	var m selfplay.Match
	names := [2]*string{c.Flags.String("a", "", "the first `player`"), c.Flags.String("b", "", "the second `player`")}
	games := c.Flags.Int("games", 200, "how many games to play: an even number, since sides are swapped")
	c.Flags.IntVar(&m.Opening, "opening", 4, "how many random plies start each pair of games")
	c.Flags.Uint64Var(&m.Seed, "seed", 1, "decides the openings")
	rules := rulesFlag(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *games < 2 || *games%2 != 0 {
		return command.Wrongf("-games takes an even number from 2 up")
	}
	if m.Opening < 0 || m.Opening > 100 {
		return command.Wrongf("-opening takes a number from 0 to 100")
	}
	if err := rules.CheckStart(game.Start()); err != nil {
		return command.Wrongf("%w", err)
	}
	for i, name := range names {
		var err error
		if m.Players[i], err = parsePlayer(*name); err != nil {
			return command.Wrongf("-%c: %w", 'a'+i, err)
		}
	}
	m.Rules, m.Pairs = search.RulesOf(*rules), *games/2

	status := newProgress(c.Stderr)
	tally, err := m.Run(ctx, func(t selfplay.Tally) { status.show("%d of %d games: %s", t.Games(), *games, standing(t)) })
	if tally.Games() > 0 {
		c.Stdout.Printf("%s against %s: %s\nelephants %s, %d plies a game; margins are 95%% confidence\n",
			*names[0], *names[1], standing(tally), tally.Elephants, tally.Plies/tally.Games())
	}
	return err
}

func standing(t selfplay.Tally) string {
	return fmt.Sprintf("%s (%d won, %d drawn, %d lost)", t.First, t.Wins, t.Draws, t.Losses)
}
