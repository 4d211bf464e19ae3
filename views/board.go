package views

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"siam/game"
	"siam/views/text"
)

// Board is a position as a page shows it. BoardGrid, BoardReserve and
// BoardControls are the parts of one board, which a page may place apart.
type Board struct {
	// ID is unique in the page, and ties the parts together.
	ID       string
	Position game.Position
	Rules    game.Rules
	// Last is the notation of the move that led to Position, or "".
	Last string
	// Flipped puts rank 5 at the bottom.
	Flipped bool
}

const (
	boardWidth     = 5
	animalsPerSide = 5
)

// attributes hands the board's state to its script.
func (b Board) attributes() templ.Attributes {
	// Rules hold only cells, numbers and flags, which always encode.
	rules, _ := b.Rules.MarshalJSON()
	attributes := templ.Attributes{
		"data-position": b.Position.String(),
		"data-rules":    string(rules),
		"data-last":     b.Last,
		"data-flipped":  b.Flipped,
	}
	if b.ID != "" {
		attributes["id"] = b.ID
	}
	return attributes
}

// boardRows is the cells in reading order, from a5 to e1.
func boardRows() [boardWidth][boardWidth]game.Cell {
	var rows [boardWidth][boardWidth]game.Cell
	for c := range game.CellCount {
		rows[boardWidth-1-c.Rank()][c.File()] = c
	}
	return rows
}

// occupied lists the cells that hold a piece.
func (b Board) occupied() []game.Cell {
	var cells []game.Cell
	for c := range game.CellCount {
		if b.Position.At(c) != game.Empty {
			cells = append(cells, c)
		}
	}
	return cells
}

// blocked lists the cells that are blocked at this ply.
func (b Board) blocked() []game.Cell {
	return slices.DeleteFunc(b.Rules.Blocked.List(), func(c game.Cell) bool {
		return !b.Rules.IsBlocked(c, b.Position.Ply())
	})
}

// trail lists the cells that the last move names.
func (b Board) trail() []game.Cell {
	move, err := game.ParseMove(b.Last)
	if err != nil {
		return nil
	}
	cells := slices.Compact([]game.Cell{move.From(), move.To()})
	return slices.DeleteFunc(cells, func(c game.Cell) bool { return c == game.Outside })
}

// blockLabel says for how long the blocked cells stay so.
func (b Board) blockLabel(lang text.Lang) string {
	if b.Rules.BlockedPlies == 0 {
		return lang.T("board.block.always")
	}
	return lang.T("board.block.plies", "n", b.Rules.BlockedPlies-b.Position.Ply())
}

// reserveNote says that a side has spent its one withdrawal, or is empty.
func (b Board) reserveNote(lang text.Lang, side game.Side) string {
	if b.Position.Withdrawn(side) {
		return lang.T("board.spent")
	}
	return ""
}

// reserveName is what a screen reader says of a reserve, as renderReserve in render.js has it.
func (b Board) reserveName(lang text.Lang, side game.Side) string {
	name := lang.T("board.reserve", "side", side, "n", b.Position.Reserve(side))
	if note := b.reserveNote(lang, side); note != "" {
		return name + ". " + note
	}
	return name
}

// cellName is what a screen reader says of a cell, as describeCell in words.js has it.
func (b Board) cellName(lang text.Lang, c game.Cell) string {
	piece := b.Position.At(c)
	switch {
	case piece == game.Rock:
		return lang.T("board.cell.rock", "cell", c)
	case piece.IsAnimal():
		facing := lang.T("board.facing", "facing", piece.Facing())
		return lang.T("board.cell.animal", "cell", c, "side", piece.Side(), "facing", facing)
	case !b.Rules.IsBlocked(c, b.Position.Ply()):
		return lang.T("board.cell.empty", "cell", c)
	case b.Rules.BlockedPlies == 0:
		return lang.T("board.cell.walled", "cell", c)
	}
	return lang.T("board.cell.blocked", "cell", c, "n", b.Rules.BlockedPlies-b.Position.Ply())
}

// tabIndex makes the grid one stop for the Tab key, in the middle of its near edge.
func (b Board) tabIndex(c game.Cell) string {
	near := 0
	if b.Flipped {
		near = boardWidth - 1
	}
	if c.File() == boardWidth/2 && c.Rank() == near {
		return "0"
	}
	return "-1"
}

// VariantsName is the name of the preset that rules equal, or a word for rules of one's own.
func VariantsName(lang text.Lang, rules game.Rules) string {
	name := "custom"
	for _, preset := range game.Presets() {
		if preset.Rules == rules {
			name = preset.Name
		}
	}
	return lang.T("variant.name", "preset", name)
}

// variantSentences says what rules change, a sentence for each variant.
func variantSentences(lang text.Lang, rules game.Rules) []string {
	var sentences []string
	if count := len(rules.Blocked.List()); count > 0 {
		cells := strings.ReplaceAll(rules.Blocked.String(), ",", ", ")
		if i := strings.LastIndex(cells, ", "); i >= 0 {
			cells = lang.T("variant.and", "list", cells[:i], "last", cells[i+len(", "):])
		}
		key := "variant.blocked"
		if rules.BlockedPlies == 0 {
			key = "variant.walled"
		}
		sentences = append(sentences, lang.T(key, "cells", cells, "count", count, "n", rules.BlockedPlies))
	}
	if rules.OneExit {
		sentences = append(sentences, lang.T("variant.oneExit"))
	}
	if rules.EntryPush {
		sentences = append(sentences, lang.T("variant.entryPush"))
	}
	return sentences
}
