package cli

import (
	"context"

	"siam/game"
)

// maxPerftDepth keeps the count within 64 bits.
const maxPerftDepth = 9

func perft(ctx context.Context, c *command) error {
	depth := c.flags.Int("depth", -1, "how many moves each sequence has")
	position, rules := c.positionFlag(), c.rulesFlag()
	if _, err := c.parse(0); err != nil {
		return err
	}
	if *depth < 0 || *depth > maxPerftDepth {
		return wrongCallf("-depth takes a number from 0 to %d", maxPerftDepth)
	}
	if err := rules.CheckStart(*position); err != nil {
		return wrongCall{err}
	}
	count := countSequences(ctx, *rules, *position, *depth)
	if err := ctx.Err(); err != nil {
		return err
	}
	c.stdout.printf("%d\n", count)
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
