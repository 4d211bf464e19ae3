package cli

import (
	"context"
	"errors"
	"strings"

	"siam/game"
	"siam/game/cli/command"
	"siam/game/engine"
	"siam/game/internal/selfplay"
)

func book(ctx context.Context, c *command.Call) error {
	starts := c.Flags.Int("starts", 44, "how many openings to choose")
	games := c.Flags.Int("games", 28, "how many games of level 4 each opening of the book plays")
	check := c.Flags.Bool("check", false, "measure the built-in book, on games that did not choose it")
	seed := c.Flags.Uint64("seed", 1, "decides the openings and the games")
	rules := rulesFlag(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *starts < 1 || *starts > 1000 || *games < 2 || *games > 10_000 {
		return command.Wrongf("-starts is from 1 to 1000, and -games from 2 to 10000")
	}
	if err := rules.CheckStart(game.Start()); err != nil {
		return command.Wrongf("%w", err)
	}
	if *check {
		return checkBook(ctx, c, selfplay.Trial{Rules: *rules, Openings: engine.FairStarts(*rules), Games: *games, Seed: *seed})
	}
	if !rules.Winnable(game.Start()) {
		return errors.New("these blocked cells leave no rock that can be pushed off")
	}

	const quick = 2500
	n, first := *starts, max(*games*2/7, 1)
	status := newProgress(c.Stderr)
	chosen, err := selfplay.Selection{
		Rules: *rules, Start: game.Start(), Seed: *seed, Drawn: 64 * n, Nodes: 20_000, Judged: 9 * n,
		Heats: []selfplay.Heat{
			{Nodes: quick, Games: first, Keep: 5 * n},
			{Nodes: quick, Games: 2 * first, Keep: 3 * n},
			{Games: first, Keep: n + 2*n/3},
			{Games: *games - first, Keep: n},
		},
	}.Run(ctx, func(heat, done, of int) { status.show("heat %d: %d of %d openings", heat, done, of) })
	if err != nil {
		return err
	}
	for _, o := range chosen {
		c.Stdout.Printf("%s\n", strings.TrimSpace(spaced(o.Moves)+"\t"+rules.String()))
	}
	return nil
}

func checkBook(ctx context.Context, c *command.Call, trial selfplay.Trial) error {
	if len(trial.Openings) == 0 {
		return errors.New("the book has no opening for these rules")
	}
	status := newProgress(c.Stderr)
	all, each, err := trial.Run(ctx, func(all selfplay.Mean, done int) {
		status.show("%d of %d openings: %s", done, len(trial.Openings), all)
	})
	if err != nil {
		return err
	}
	for i, score := range each {
		c.Stdout.Printf("%s\t%s\n", spaced(trial.Openings[i]), score)
	}
	c.Stdout.Printf("elephants %s over %d games from %d openings; margins are 95%% confidence\n", all, len(each)*trial.Games, len(each))
	c.Stdout.Printf("beyond luck, the openings' scores have a standard deviation of about %.0f points\n", 100*selfplay.Spread(each))
	return nil
}

func spaced(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = move.String()
	}
	return strings.Join(words, " ")
}
