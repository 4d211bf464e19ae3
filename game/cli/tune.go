package cli

import (
	"bytes"
	"context"
	"os"

	"siam/game/cli/command"
	"siam/game/internal/eval"
	"siam/game/internal/selfplay"
)

func tune(ctx context.Context, c *command.Call) error {
	var t selfplay.Tuning
	from := c.Flags.String("from", "", "a `file` of weights to go on from; without one, all start at zero")
	out := c.Flags.String("out", "", "the `file` that gets the weights after each round")
	c.Flags.IntVar(&t.Rounds, "rounds", 40, "how many times to play and then learn")
	c.Flags.IntVar(&t.Positions, "positions", 20_000, "how many positions a round plays")
	c.Flags.Int64Var(&t.Nodes, "nodes", 1000, "how many positions each move looks at")
	c.Flags.Float64Var(&t.Rate, "rate", 0.04, "the step of learning in the first round")
	c.Flags.Uint64Var(&t.Seed, "seed", 1, "decides the games")
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *out == "" {
		return command.Wrongf("name a file for the weights with -out")
	}
	if t.Rounds < 1 || t.Positions < 1 || t.Nodes < 1 || !(t.Rate > 0 && t.Rate < 1) {
		return command.Wrongf("-rounds, -positions and -nodes are at least 1, and -rate is between 0 and 1")
	}
	weights := new(eval.Weights)
	if *from != "" {
		var err error
		if weights, err = readWeights(*from); err != nil {
			return err
		}
	}
	return t.Run(ctx, weights, func(r selfplay.Round) error {
		c.Stdout.Printf("round %d of %d: %d games, %d drawn, error %.4f\n", r.Number, t.Rounds, r.Games, r.Draws, r.Error)
		return writeWeights(*out, weights)
	})
}

// writeWeights replaces the file in one step, so that an interruption leaves the last round's.
func writeWeights(path string, weights *eval.Weights) error {
	var data bytes.Buffer
	if err := weights.Write(&data); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
