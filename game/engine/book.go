package engine

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"siam/game"
	"siam/game/internal/selfplay"
)

// bookText is what "siam book" prints: on each line some moves, a tab, and the rules that they were chosen under.
//
//go:embed book.tsv
var bookText string

// book holds the openings by the rules that are in force after them.
var book = sync.OnceValue(func() map[game.Rules][][]game.Move {
	openings := map[game.Rules][][]game.Move{}
	for line := range strings.Lines(bookText) {
		words, variants, _ := strings.Cut(line, "\t")
		rules, err := game.ParseRules(variants)
		var moves []game.Move
		for word := range strings.FieldsSeq(words) {
			move, bad := game.ParseMove(word)
			if err != nil || bad != nil {
				panic("book.tsv has a bad line: " + line)
			}
			moves = append(moves, move)
		}
		openings[afterOpening(rules)] = append(openings[afterOpening(rules)], moves)
	}
	return openings
})

// afterOpening drops a block that ends within an opening, and so has no bearing on the game that follows.
func afterOpening(rules game.Rules) game.Rules {
	if rules.Blocked == 0 || rules.BlockedPlies != 0 && rules.BlockedPlies <= selfplay.OpeningPlies {
		rules.Blocked, rules.BlockedPlies = 0, 0
	}
	return rules
}

// FairStarts lists the book's openings for some rules: a few moves from the
// usual start, after which the sides have about the same chances. It does not think.
func FairStarts(rules game.Rules) [][]game.Move {
	var legal [][]game.Move
	for _, moves := range book()[afterOpening(rules)] {
		if _, _, err := (game.Record{Rules: rules, Start: game.Start(), Moves: moves}).Positions(); err == nil {
			legal = append(legal, slices.Clone(moves))
		}
	}
	return legal
}

// FairStart is the one of FairStarts that a seed picks, or false if the book has none for these rules.
func FairStart(rules game.Rules, seed uint64) ([]game.Move, bool) {
	openings := FairStarts(rules)
	if len(openings) == 0 {
		return nil, false
	}
	return openings[seed%uint64(len(openings))], true
}

// FindFairStarts looks for a few even openings where the book has none. It plays
// about half a second of quick games, so they are less surely even than the book's,
// and it may find none. When ctx ends, it returns what it has found so far along with the error.
func FindFairStarts(ctx context.Context, rules game.Rules, start game.Position) ([][]game.Move, error) {
	const quick, tolerance = 600, 0.15
	if err := rules.CheckStart(start); err != nil || !rules.Winnable(start) {
		return nil, err
	}
	left, err := selfplay.Selection{
		Rules: rules, Start: start, Drawn: 120, Nodes: 4000, Judged: 10,
		Heats: []selfplay.Heat{{Nodes: quick, Games: 3, Keep: 6}, {Nodes: quick, Games: 5, Keep: 4}, {Nodes: quick, Games: 8, Keep: 3}},
	}.Run(ctx, func(int, int, int) {})
	var openings [][]game.Move
	for _, o := range left {
		if o.Chance >= 0.5-tolerance && o.Chance <= 0.5+tolerance {
			openings = append(openings, o.Moves)
		}
	}
	return openings, err
}
