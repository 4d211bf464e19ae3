package engine

import (
	"context"

	"siam/game"
	"siam/game/internal/search"
)

// Prove finds the shortest forced win that the side to move has within own
// moves, or that its opponent has within theirs. Unlike Search, it overlooks no
// defence. It returns nil if there is no such win, and an error if ctx ends
// first. Each further move costs some thirty times as much.
func Prove(ctx context.Context, rules game.Rules, p game.Position, own, theirs int) (*Win, error) {
	states, err := playable(rules, []game.Position{p})
	if err != nil {
		return nil, err
	}
	searcher := borrow()
	defer searchers.Put(searcher)
	winner := p.Turn()
	_, moves, err := searcher.Prove(ctx, search.RulesOf(rules), states[0], own)
	if err == nil && moves == 0 {
		winner = winner.Other()
		_, moves, err = searcher.Defend(ctx, search.RulesOf(rules), states[0], theirs)
	}
	if err != nil || moves == 0 {
		return nil, err
	}
	return &Win{winner, moves}, nil
}
