package views

import (
	"fmt"
	"maps"
	"net/url"
	"strconv"
	"strings"

	"siam/game"
)

// Analysis is a board on which a visitor plays both sides, with the engine's help.
type Analysis struct {
	// Record is the game that it opens on, or else only a start and its rules.
	Record game.Record
	// Replay is the route of that game's replay, if it has one.
	Replay []string
	Board  Board
	Near   game.Side
	// You is the side that the viewer played in the game, or "".
	You string
	// Data is what the script needs besides the record's rules and numbering.
	Data    map[string]any
	Refusal string
}

func (a Analysis) head(p Page) Head {
	return Head{
		Title:       p.T("analysis.title"),
		Description: p.T("analysis.description"),
		Styles:      studyStyles("css/analysis.css"),
		Script:      "js/analysis/main.js",
		Texts:       []string{"board", "replay", "analysis"},
		Class:       "studying",
		Private:     a.Replay != nil,
	}
}

func (a Analysis) names(p Page) [2]string { return Replay{Record: a.Record}.names(p) }

func (a Analysis) scriptData(p Page) any {
	data := map[string]any{
		"rules": a.Record.Rules, "first": firstCount(a.Record.Start), "moves": append([]game.Move{}, a.Record.Moves...),
		"address": p.Shared(append(a.Replay[:len(a.Replay):len(a.Replay)], "analysis")...), "rulesText": a.Record.Rules.String(),
	}
	if a.Replay != nil {
		data["game"] = a.Replay[1:]
	}
	maps.Copy(data, a.Data)
	return data
}

// firstCount is how many half-moves a record's numbering counts before its first move.
func firstCount(start game.Position) int { return Replay{Positions: []game.Position{start}}.first() }

// analysisLink opens the analysis board on a board.
func analysisLink(p Page, b Board) string {
	return p.URL("analysis") + "?" + url.Values{"position": {b.Position.String()}, "rules": {b.Rules.String()}}.Encode()
}

// analysisAt opens the analysis board on the game after some of its moves, and then others.
func (r Replay) analysisAt(p Page, ply int, others ...game.Move) string {
	query := url.Values{"ply": {strconv.Itoa(ply)}}
	if len(others) > 0 {
		query.Set("moves", strings.Trim(fmt.Sprint(others), "[]"))
	}
	return p.URL(r.route("analysis")...) + "?" + query.Encode()
}

// variationText is a variation with its comments and its own variations. The numbering counts first half-moves before it.
func variationText(v game.Variation, first int) string {
	words := []string{v.Comments[0]}
	interrupted := true
	for i, m := range v.Moves {
		if count := first + i; count%2 == 0 || interrupted {
			words = append(words, fmt.Sprintf("%d%s\u00a0%s", count/2+1, []string{".", "…"}[count%2], m))
		} else {
			words = append(words, m.String())
		}
		words, interrupted = append(words, v.Comments[i+1]), false
		for _, other := range v.Variations {
			if other.After == i {
				words, interrupted = append(words, "("+variationText(other, first+i)+")"), true
			}
		}
	}
	return strings.Join(strings.FieldsFunc(strings.Join(words, " "), func(c rune) bool { return c == ' ' }), " ")
}
