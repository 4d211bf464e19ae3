package engine

import (
	"context"
	"fmt"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/search"
)

// Rank finds the n best moves of a position, the best first, or all if it has
// fewer. Moves that take one animal to one cell without a push count as one,
// with its best facing. Each Result is the outlook if its move is played. When
// ctx ends, Rank returns the last depth that it finished.
func Rank(ctx context.Context, rules game.Rules, position game.Position, n int, limits Limits) ([]Result, error) {
	if n < 1 {
		return nil, fmt.Errorf("cannot rank %d moves", n)
	}
	states, err := playable(rules, []game.Position{position})
	if err != nil {
		return nil, err
	}
	searcher := borrow()
	defer searchers.Put(searcher)
	settings := search.Settings{Time: limits.Time, Nodes: limits.Nodes, Depth: limits.Depth}
	var results []Result
	for _, found := range searcher.Rank(ctx, search.RulesOf(rules), states[0], settings, make([]search.Result, min(n, board.MaxMoves))) {
		results = append(results, resultOf(searcher, states[0], found))
	}
	return results, nil
}
