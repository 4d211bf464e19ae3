package wire

import "siam/game"

// Moved ("moved") is a move and the cells that it changed. It writes its own JSON,
// which through reflection would be a twentieth of a move's cost.
type Moved struct {
	V        int
	Move     game.Move
	From, To game.Position
	Clock    *Clock
}

// MarshalJSON writes the fields type, v, ply, move, cells, turn and, if there is one, clock.
func (m Moved) MarshalJSON() ([]byte, error) { return m.encode(), nil }

func (m Moved) encode() []byte {
	const usualSize = 144
	b := appendNumber(make([]byte, 0, usualSize), `{"type":"moved","v":`, m.V)
	b = appendNumber(b, `,"ply":`, m.From.Ply())
	b = append(appendName(b, `,"move":`, m.Move.String()), `,"cells":{`...)
	for cell := range game.CellCount {
		if piece := m.To.At(cell); piece != m.From.At(cell) {
			b = appendName(appendName(comma(b), "", cell.String()), ":", piece.String())
		}
	}
	b = appendName(b, `},"turn":`, m.To.Turn().String())
	switch c := m.Clock; {
	case c == nil:
	case c.Running != nil && *c == Clock{E: c.E, R: c.R, Running: c.Running}:
		b = appendNumber(appendNumber(b, `,"clock":{"e":`, c.E), `,"r":`, c.R)
		b = append(appendName(b, `,"running":`, c.Running.String()), '}')
	default:
		b = append(append(b, `,"clock":`...), Encode(c)...)
	}
	return append(b, '}')
}
