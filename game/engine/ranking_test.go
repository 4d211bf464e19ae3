package engine_test

import (
	"context"
	"strings"
	"testing"

	"siam/game"
	"siam/game/engine"
	"siam/game/internal/sample"
)

// ideaOf is a move's notation without its facing, unless it pushes.
func ideaOf(m game.Move) string { return strings.TrimRight(m.String(), "NESW") }

func TestRankGivesDifferentIdeasInOrder(t *testing.T) {
	for rules, position := range sample.Games(60) {
		ideas := map[string]bool{}
		for _, move := range rules.AppendMoves(nil, position) {
			ideas[ideaOf(move)] = true
		}
		ranked, err := engine.Rank(t.Context(), rules, position, 3, engine.Limits{Nodes: 4000})
		if err != nil || len(ranked) != min(3, len(ideas)) {
			t.Fatalf("%v under %q: %v, %v", position, rules, ranked, err)
		}
		seen, sign := map[string]bool{}, 1-2*int(position.Turn())
		for i, r := range ranked {
			_, _, illegal := game.Record{Rules: rules, Start: position, Moves: r.Line}.Positions()
			if illegal != nil || r.Line[0] != r.Best || seen[ideaOf(r.Best)] || i > 0 && sign*r.Score > sign*ranked[i-1].Score {
				t.Errorf("%v under %q: %+v, %v", position, rules, ranked, illegal)
			}
			seen[ideaOf(r.Best)] = true
			_, outcome, _ := rules.Play(position, r.Best)
			if winsAtOnce := r.Win != nil && *r.Win == (engine.Win{Side: position.Turn(), In: 1}); winsAtOnce != (outcome.Over && outcome.Winner == position.Turn()) {
				t.Errorf("%v under %q: %v leads to %+v, and is ranked as %+v", position, rules, r.Best, outcome, r.Win)
			}
		}
	}
}

func TestRankMissesNoBetterIdea(t *testing.T) {
	for rules, position := range sample.Games(20) {
		three, _ := engine.Rank(t.Context(), rules, position, 3, engine.Limits{Depth: 1})
		all, _ := engine.Rank(t.Context(), rules, position, 1000, engine.Limits{Depth: 1})
		for i, r := range three {
			if r.Score != all[i].Score {
				t.Errorf("%v under %q: move %d is %+v, and of all moves %+v", position, rules, i+1, r, all[i])
			}
		}
	}
}

func TestRankAnswersEvenWhenItIsStoppedAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if ranked, err := engine.Rank(ctx, game.Rules{}, game.Start(), 3, engine.Limits{}); err != nil || len(ranked) != 3 || ranked[2].Depth != 1 {
		t.Errorf("got %+v, %v", ranked, err)
	}
}
