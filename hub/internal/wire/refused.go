package wire

import (
	"errors"
	"slices"
	"sync"

	"siam/game"
	"siam/views/text"
)

// Refused is one reason against moves that a player is likely to try. An illegal push has its own.
type Refused struct {
	From *game.Cell  `json:"from,omitempty"` // nil if the reason holds for every origin
	To   []game.Cell `json:"to"`
	Why  string      `json:"why"`
}

// refusedIn explains the blocked cells, the animals that cannot withdraw, and the entry pushes that the rules leave out.
func refusedIn(rules game.Rules, p game.Position, dests map[game.Cell][]string, lang text.Lang) []Refused {
	var refused []Refused
	var takenEdge []game.Cell
	for cell := range game.CellCount {
		switch piece := p.At(cell); {
		case rules.IsBlocked(cell, p.Ply()):
			fault := game.Fault{Code: "blocked", Params: map[string]string{"cell": cell.String()}}
			refused = append(refused, Refused{To: []game.Cell{cell}, Why: fault.Tell(lang.Format)})
		case piece.IsAnimal() && piece.Side() == p.Turn():
			if !slices.Contains(dests[cell], game.Outside.String()) {
				refused = append(refused, Refused{From: new(cell), To: []game.Cell{game.Outside}, Why: whyNot(rules, p, cell.String()+"@", lang)})
			}
		case piece != game.Empty && cell.IsEdge():
			takenEdge = append(takenEdge, cell)
		}
	}
	if !rules.EntryPush && len(takenEdge) > 0 {
		refused = append(refused, Refused{From: new(game.Outside), To: takenEdge, Why: whyNot(rules, p, "@"+takenEdge[0].String()+"Nx", lang)})
	}
	return refused
}

// attempt is all that the reason against a withdrawal or a forbidden entry push depends on.
type attempt struct {
	notation string
	side     game.Side
	lang     text.Lang
}

// reasons holds the sentence for each attempt, of which there are a few hundred.
// Writing them afresh would be a twentieth of a move's cost.
var reasons sync.Map

// whyNot tells why an illegal withdrawal or a forbidden entry push cannot be played.
func whyNot(rules game.Rules, p game.Position, notation string, lang text.Lang) string {
	key := attempt{notation, p.Turn(), lang}
	if why, known := reasons.Load(key); known {
		return why.(string)
	}
	move, err := game.ParseMove(notation)
	if err == nil {
		_, _, err = rules.Play(p, move)
	}
	fault, refused := errors.AsType[*game.Fault](err)
	if !refused {
		return ""
	}
	why := fault.Tell(lang.Format)
	reasons.Store(key, why)
	return why
}
