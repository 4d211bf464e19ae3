// Package movetree turns a record's variations into the tree that the analysis board works on, and back.
package movetree

import (
	"strings"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
)

// Limits is how large a tree may grow, so that its record can be imported whole.
var Limits = struct {
	Main       int `json:"main"`
	Variations int `json:"variations"`
	Depth      int `json:"depth"`
}{table.MaxPlies, game.MaxVariationMoves, game.MaxVariationDepth}

// Played is a move and what it leads to.
type Played struct {
	Move     game.Move     `json:"move"`
	Position game.Position `json:"position,omitzero"`
	Winner   *game.Side    `json:"winner,omitempty"`
}

// Then plays the next move.
func (p Played) Then(rules game.Rules, m game.Move) (Played, error) {
	if p.Winner != nil {
		return Played{}, refusal.IllegalMove.Saying("analysis.over", "move", m)
	}
	position, outcome, err := rules.Play(p.Position, m)
	if err != nil {
		return Played{}, refusal.IllegalMove.Because(err)
	}
	next := Played{Move: m, Position: position}
	if outcome.Over {
		next.Winner = &outcome.Winner
	}
	return next, nil
}

// Node is a move in a Tree. The root has none.
type Node struct {
	Played
	Parent  int    `json:"parent"`
	Comment string `json:"comment,omitempty"`
}

// Tree lists the root first, and every other node after its parent. A node's
// first child goes on with its line, and the others start variations.
type Tree []Node

// Of is the tree of a record.
func Of(record game.Record) (Tree, error) {
	tree := Tree{{Played: Played{Position: record.Start}, Comment: record.Comments[0]}}
	err := tree.add(record.Rules, 0, game.Variation{Moves: record.Moves, Comments: record.Comments, Variations: record.Variations}, "")
	return tree, err
}

// add puts a line under a node. A tree has no place before a move, so the comment that leads the line joins its first move's.
func (t *Tree) add(rules game.Rules, parent int, line game.Variation, lead string) error {
	parents := make([]int, len(line.Moves))
	for i, m := range line.Moves {
		played, err := (*t)[parent].Then(rules, m)
		if err != nil {
			return err
		}
		*t = append(*t, Node{played, parent, strings.TrimSpace(lead + " " + line.Comments[i+1])})
		parents[i], parent, lead = parent, len(*t)-1, ""
	}
	for _, other := range line.Variations {
		if err := t.add(rules, parents[other.After], other, other.Comments[0]); err != nil {
			return err
		}
	}
	return nil
}

// Record checks a tree that a client sent, and returns it as a record. It takes no position or winner on trust.
func (t Tree) Record(rules game.Rules, start game.Position) (game.Record, error) {
	if err := rules.CheckStart(start); err != nil {
		return game.Record{}, err
	}
	children, err := t.children()
	if err != nil {
		return game.Record{}, err
	}
	played := append(make([]Played, 0, len(t)), Played{Position: start})
	for _, node := range t[1:] {
		next, err := played[node.Parent].Then(rules, node.Move)
		if err != nil {
			return game.Record{}, err
		}
		played = append(played, next)
	}
	main, last := game.Variation{Comments: map[int]string{}}, 0
	if len(children[0]) > 0 {
		main, last = t.line(children, children[0][0])
	}
	if t[0].Comment != "" {
		main.Comments[0] = t[0].Comment
	}
	record := game.Record{Rules: rules, Start: start, Moves: main.Moves, Comments: main.Comments, Variations: main.Variations}
	if winner := played[last].Winner; winner != nil {
		record.Result = game.WinFor(*winner)
	}
	return record, nil
}

// children lists each node's, once it has checked the tree's shape and size.
func (t Tree) children() ([][]int, error) {
	if len(t) == 0 {
		return nil, refusal.BadMessage.Saying("analysis.badTree")
	}
	children, depths, main := make([][]int, len(t)), make([]int, len(t)), 0
	for i := 1; i < len(t); i++ {
		parent := t[i].Parent
		if parent < 0 || parent >= i || t[i].Move == (game.Move{}) {
			return nil, refusal.BadMessage.Saying("analysis.badTree")
		}
		depths[i] = depths[parent] + min(len(children[parent]), 1)
		children[parent] = append(children[parent], i)
		if depths[i] == 0 {
			main++
		}
		switch {
		case main > Limits.Main:
			return nil, refusal.TooLarge.Saying("analysis.limit", "limit", "main", "max", Limits.Main)
		case i-main > Limits.Variations:
			return nil, refusal.TooLarge.Saying("analysis.limit", "limit", "variations", "max", Limits.Variations)
		case depths[i] > Limits.Depth:
			return nil, refusal.TooLarge.Saying("analysis.limit", "limit", "depth", "max", Limits.Depth)
		}
	}
	return children, nil
}

// line is the one that starts with a node, and its last node.
func (t Tree) line(children [][]int, node int) (line game.Variation, last int) {
	line.Comments = map[int]string{}
	for ; ; node = children[node][0] {
		if siblings := children[t[node].Parent]; siblings[0] == node {
			for _, sibling := range siblings[1:] {
				other, _ := t.line(children, sibling)
				other.After = len(line.Moves)
				line.Variations = append(line.Variations, other)
			}
		}
		if line.Moves = append(line.Moves, t[node].Move); t[node].Comment != "" {
			line.Comments[len(line.Moves)] = t[node].Comment
		}
		if len(children[node]) == 0 {
			return line, node
		}
	}
}
