package cli

import (
	"context"
	"fmt"

	"siam/game"
	"siam/game/internal/search"
	"siam/game/internal/selfplay"
)

func match(ctx context.Context, c *command) error {
	var m selfplay.Match
	names := [2]*string{c.flags.String("a", "", "the first `player`"), c.flags.String("b", "", "the second `player`")}
	games := c.flags.Int("games", 200, "how many games to play: an even number, since sides are swapped")
	c.flags.IntVar(&m.Opening, "opening", 4, "how many random plies start each pair of games")
	c.flags.Uint64Var(&m.Seed, "seed", 1, "decides the openings")
	rules := c.rulesFlag()
	if _, err := c.parse(0); err != nil {
		return err
	}
	if *games < 2 || *games%2 != 0 {
		return wrongCallf("-games takes an even number from 2 up")
	}
	if m.Opening < 0 || m.Opening > 100 {
		return wrongCallf("-opening takes a number from 0 to 100")
	}
	if err := rules.CheckStart(game.Start()); err != nil {
		return wrongCall{err}
	}
	for i, name := range names {
		var err error
		if m.Players[i], err = parsePlayer(*name); err != nil {
			return wrongCallf("-%c: %w", 'a'+i, err)
		}
	}
	m.Rules, m.Pairs = search.RulesOf(*rules), *games/2

	status := c.progress()
	tally, err := m.Run(ctx, func(t selfplay.Tally) { status.show("%d of %d games: %s", t.Games(), *games, standing(t)) })
	if tally.Games() > 0 {
		c.stdout.printf("%s against %s: %s\nelephants %s, %d plies a game; margins are 95%% confidence\n",
			*names[0], *names[1], standing(tally), tally.Elephants, tally.Plies/tally.Games())
	}
	return err
}

func standing(t selfplay.Tally) string {
	return fmt.Sprintf("%s (%d won, %d drawn, %d lost)", t.First, t.Wins, t.Draws, t.Losses)
}
