package wire

import (
	"errors"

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
func refusedIn(rules game.Rules, p game.Position, lang text.Lang) []Refused {
	var refused []Refused
	add := func(from *game.Cell, to game.Cell, fault *game.Fault) {
		refused = append(refused, Refused{From: from, To: []game.Cell{to}, Why: fault.Tell(lang.Format)})
	}
	var takenEdge []game.Cell
	for cell := range game.CellCount {
		switch piece := p.At(cell); {
		case rules.IsBlocked(cell, p.Ply()):
			add(nil, cell, &game.Fault{Code: "blocked", Params: map[string]string{"cell": cell.String()}})
		case piece.IsAnimal() && piece.Side() == p.Turn():
			if fault := objection(rules, p, cell.String()+"@"); fault != nil {
				add(&cell, game.Outside, fault)
			}
		case piece != game.Empty && cell.IsEdge():
			takenEdge = append(takenEdge, cell)
		}
	}
	if !rules.EntryPush && len(takenEdge) > 0 {
		why := objection(rules, p, "@"+takenEdge[0].String()+"Nx").Tell(lang.Format)
		refused = append(refused, Refused{From: new(game.Outside), To: takenEdge, Why: why})
	}
	return refused
}

// objection is why a move, in notation, cannot be played, or nil.
func objection(rules game.Rules, p game.Position, notation string) (fault *game.Fault) {
	move, err := game.ParseMove(notation)
	if err == nil {
		_, _, err = rules.Play(p, move)
	}
	errors.As(err, &fault)
	return fault
}
