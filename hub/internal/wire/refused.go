package wire

import (
	"errors"
	"sync"

	"siam/game"
	"siam/views/text"
)

// appendRefused writes the field "refused", if it has anything to say: the reasons against
// moves that a player is likely to try. They are the blocked cells, the animals that cannot
// withdraw, and the entry pushes that the rules leave out. An illegal push has its own.
func appendRefused(b []byte, rules game.Rules, p game.Position, dests *dests, lang text.Lang) []byte {
	without := len(b)
	b = append(b, `,"refused":[`...)
	var takenEdge goals
	for cell := range game.CellCount {
		switch piece := p.At(cell); {
		case rules.IsBlocked(cell, p.Ply()):
			why := quotedReason(&game.Fault{Code: "blocked", Params: map[string]string{"cell": cell.String()}}, lang)
			b = appendGoals(append(comma(b), '{'), []game.Cell{cell}, why)
		case piece.IsAnimal() && piece.Side() == p.Turn():
			if !dests[cell].has(game.Outside) {
				b = appendName(comma(b), `{"from":`, cell.String())
				b = appendGoals(b, []game.Cell{game.Outside}, whyNot(rules, p, attempt{cell, game.Outside, p.Turn(), lang}))
			}
		case piece != game.Empty && cell.IsEdge():
			takenEdge.add(cell)
		}
	}
	if taken := takenEdge.cells(); !rules.EntryPush && len(taken) > 0 {
		b = appendName(comma(b), `{"from":`, game.Outside.String())
		b = appendGoals(b, taken, whyNot(rules, p, attempt{game.Outside, taken[0], p.Turn(), lang}))
	}
	if b[len(b)-1] == '[' {
		return b[:without]
	}
	return append(b, ']')
}

// appendGoals ends one item of "refused".
func appendGoals(b []byte, to []game.Cell, why []byte) []byte {
	b = append(appendCells(comma(b), `"to":`, to), `,"why":`...)
	return append(append(b, why...), '}')
}

// quotedReason is a fault's sentence in JSON.
func quotedReason(fault *game.Fault, lang text.Lang) []byte { return Encode(fault.Tell(lang.Format)) }

// attempt is all that the reason against a withdrawal or a forbidden entry push depends on.
type attempt struct {
	from, to game.Cell
	side     game.Side
	lang     text.Lang
}

func (a attempt) notation() string {
	if a.from == game.Outside {
		return "@" + a.to.String() + "Nx"
	}
	return a.from.String() + "@"
}

// reasons holds the sentence for each attempt, of which there are a few hundred.
// Writing them afresh would be a twentieth of a move's cost.
var reasons sync.Map

// whyNot tells, in JSON, why an illegal withdrawal or a forbidden entry push cannot be played.
func whyNot(rules game.Rules, p game.Position, tried attempt) []byte {
	if why, known := reasons.Load(tried); known {
		return why.([]byte)
	}
	move, err := game.ParseMove(tried.notation())
	if err == nil {
		_, _, err = rules.Play(p, move)
	}
	fault, refused := errors.AsType[*game.Fault](err)
	if !refused {
		return Encode("")
	}
	why := quotedReason(fault, tried.lang)
	reasons.Store(tried, why)
	return why
}
