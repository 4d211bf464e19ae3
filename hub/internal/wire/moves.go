package wire

import (
	"encoding/json"

	"siam/game"
	"siam/views/text"
)

// Moves is the answer of POST /api/moves.
type Moves struct {
	Moves   []LegalMove     `json:"moves"`
	Options json.RawMessage `json:"options"`
}

// LegalMove is a move and what it leads to.
type LegalMove struct {
	Move     game.Move     `json:"move"`
	Position game.Position `json:"position"`
	Winner   *game.Side    `json:"winner,omitempty"`
}

// MovesOf lists a position's legal moves.
func MovesOf(rules game.Rules, p game.Position, lang text.Lang) (Moves, error) {
	answer := Moves{Moves: []LegalMove{}, Options: append(appendOptions([]byte("{"), rules, p, true, lang), '}')}
	for _, move := range rules.AppendMoves(nil, p) {
		next, outcome, err := rules.Play(p, move)
		if err != nil {
			return Moves{}, err
		}
		legal := LegalMove{Move: move, Position: next}
		if outcome.Over {
			legal.Winner = &outcome.Winner
		}
		answer.Moves = append(answer.Moves, legal)
	}
	return answer, nil
}
