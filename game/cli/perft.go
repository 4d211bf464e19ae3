package cli

import (
	"context"

	"siam/game"
	"siam/game/cli/command"
)

// maxPerftDepth keeps the count within 64 bits.
const maxPerftDepth = 9

func perft(ctx context.Context, c *command.Call) error {
	depth := c.Flags.Int("depth", -1, "how many moves each sequence has")
	position, rules := positionFlag(c.Flags), rulesFlag(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *depth < 0 || *depth > maxPerftDepth {
		return command.Wrongf("-depth takes a number from 0 to %d", maxPerftDepth)
	}
	if err := rules.CheckStart(*position); err != nil {
		return command.Wrongf("%w", err)
	}
	count := countSequences(ctx, *rules, *position, *depth)
	if err := ctx.Err(); err != nil {
		return err
	}
	c.Stdout.Printf("%d\n", count)
	return nil
}

// countSequences splits a deep count into parts that take milliseconds, so that it can be interrupted.
func countSequences(ctx context.Context, rules game.Rules, p game.Position, depth int) (count uint64) {
	if depth <= 4 {
		return rules.Perft(p, depth)
	}
	for _, m := range rules.AppendMoves(nil, p) {
		if next, outcome, err := rules.Play(p, m); err == nil && !outcome.Over && ctx.Err() == nil {
			count += countSequences(ctx, rules, next, depth-1)
		}
	}
	return count
}
