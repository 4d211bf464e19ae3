package wire

import (
	"siam/game"
	"siam/views/text"
)

// Options are all that a page needs to let someone move, since it knows no rules.
// Their JSON is written by hand: every move of a page needs them, and through
// reflection they would be a quarter of its cost. The manual lists their fields.

// TurnOptions returns the "options" message for the position at version at. A
// connection that asked for options gets it when it starts and whenever the position,
// the state of play or its own seat changes, provided that the game is in play and
// it is to move or has Aids. Only those with Aids get threats, the waiting side's pushes.
// It holds until the next moved, takenBack, paused, stood, ended or newGame.
func TurnOptions(at int, rules game.Rules, p game.Position, threats bool, lang text.Lang) []byte {
	const usualSize = 1536
	b := appendNumber(make([]byte, 0, usualSize), `{"type":"options","at":`, at)
	b = append(appendNumber(b, `,"ply":`, p.Ply()), ',')
	return append(appendOptions(b, rules, p, threats, lang), '}')
}

// appendOptions writes the fields that describe a position, without braces.
func appendOptions(b []byte, rules game.Rules, p game.Position, threats bool, lang text.Lang) []byte {
	dests := destsOf(rules, p)
	b = append(b, `"dests":{`...)
	for from := range game.Outside + 1 {
		if to := dests[from].cells(); len(to) > 0 {
			b = appendCells(appendName(comma(b), "", from.String()), ":", to)
		}
	}
	b = appendPushes(b, `},"pushes":`, rules.Pushes(p), lang)
	if threats {
		if pushes := rules.Pushes(p.WithTurn(p.Turn().Other())); len(pushes) > 0 {
			b = appendPushes(b, `,"threats":`, pushes, lang)
		}
	}
	return appendRefused(b, rules, p, &dests, lang)
}

// dests is where each animal may go, facing any way. The reserve is game.Outside,
// as an origin and as a goal, and an animal's own cell means a turn.
type dests [game.Outside + 1]goals

// goals is a set of cells in the order of their adding.
type goals struct {
	set   uint32
	count uint8
	list  [game.Outside + 1]game.Cell
}

func (g *goals) has(cell game.Cell) bool { return g.set&(1<<cell) != 0 }
func (g *goals) cells() []game.Cell      { return g.list[:g.count] }

func (g *goals) add(cell game.Cell) {
	if !g.has(cell) {
		g.set, g.list[g.count] = g.set|1<<cell, cell
		g.count++
	}
}

func destsOf(rules game.Rules, p game.Position) (d dests) {
	var buffer [160]game.Move
	for _, move := range rules.AppendMoves(buffer[:0], p) {
		if action := move.Action(); action != game.ActionPush && action != game.ActionEntryPush {
			d[move.From()].add(move.To())
		}
	}
	return d
}

// appendPushes explains pushes, legal or not.
func appendPushes(b []byte, before string, pushes []game.Push, lang text.Lang) []byte {
	b = append(append(b, before...), '[')
	for _, push := range pushes {
		b = appendName(comma(b), `{"move":`, push.Move.String())
		b = appendName(b, `,"side":`, push.Side.String())
		b = appendName(b, `,"from":`, push.Move.From().String())
		b = appendName(b, `,"facing":`, push.Facing.String())
		b = append(b, `,"line":[`...)
		for _, pushed := range push.Line {
			b = appendName(comma(b), `{"cell":`, pushed.Cell.String())
			b = appendName(b, `,"piece":`, pushed.Piece.String())
			b = append(appendNumber(b, `,"weight":`, pushed.Weight), '}')
		}
		b = appendNumber(b, `],"strength":`, push.Strength)
		b = appendNumber(b, `,"rocks":`, push.Rocks)
		if push.Fault != nil {
			b = append(append(b, `,"why":`...), quotedReason(push.Fault, lang)...)
		}
		if push.Falls {
			b = appendName(b, `,"falls":`, push.Line[len(push.Line)-1].Cell.String())
		}
		if push.Outcome.Over {
			b = appendName(b, `,"winner":`, push.Outcome.Winner.String())
			b = appendName(b, `,"nearest":`, push.Nearest.String())
		}
		b = append(b, '}')
	}
	return append(b, ']')
}
