package game

import "siam/game/internal/board"

// Push explains a push, legal or not. Move.From is the pusher's cell, or
// Outside when it enters by pushing.
type Push struct {
	Move   Move
	Side   Side // the pusher's
	Facing Facing
	// Line is the pieces ahead, nearest first. It is never empty.
	Line            []Pushed
	Strength, Rocks int
	// Fault is why the push is illegal, or nil. The fields below are set only for a legal push.
	Fault *Fault
	// Falls reports whether the last piece of Line leaves the board.
	Falls bool
	// Outcome is Over when that piece is a rock.
	Outcome Outcome
	// Nearest is then the cell, before the push, of the animal that wins.
	// It is Outside for a pusher that enters.
	Nearest Cell
}

// Pushed is a piece in the line of a push.
type Pushed struct {
	Cell  Cell
	Piece Piece
	// Weight is what the piece adds to the strength: 1, 0 or -1.
	Weight int
}

// Pushes explains every push that the side to move could try: one for each
// animal that has a piece ahead of it, and one for each way to enter by
// pushing where the rules and the reserve allow that.
func (r Rules) Pushes(p Position) []Push {
	var pushes []Push
	s := p.state()
	for own := s.Animals(s.Turn()); own != 0; own &= own - 1 {
		from := own.First()
		facing := s.FacingAt(from)
		if line := s.LineAhead(from, facing); line != 0 {
			pushes = append(pushes, r.explain(p, board.NewMove(board.Push, from, from, 0), line, facing))
		}
	}
	for facing := range 4 {
		for doors := s.Doors(r.core(), facing); doors != 0; doors &= doors - 1 {
			m := board.NewMove(board.EntryPush, board.Outside, doors.First(), facing)
			pushes = append(pushes, r.explain(p, m, s.LineFrom(m.To(), facing), facing))
		}
	}
	return pushes
}

func (r Rules) explain(p Position, m board.Move, line board.Set, facing int) Push {
	s := p.state()
	push := Push{
		Move:     Move(m),
		Side:     p.Turn(),
		Facing:   Facing(facing),
		Strength: s.Strength(line, facing),
		Rocks:    (line & s.Rocks()).Len(),
		Fault:    r.pushObjection(p, line, Facing(facing)),
	}
	for rest := line; rest != 0; {
		cell := rest.Foremost(facing ^ 2)
		rest &^= board.Only(cell)
		weight := s.Strength(board.Only(cell), facing) - 1
		push.Line = append(push.Line, Pushed{Cell(cell), p.At(Cell(cell)), weight})
	}
	falling := line & board.Rim(facing)
	push.Falls = push.Fault == nil && falling != 0
	if push.Falls && falling&s.Rocks() != 0 {
		winner, nearest := s.Claim(line|board.Only(m.From()), facing)
		push.Outcome, push.Nearest = Outcome{Over: true, Winner: Side(winner)}, Cell(nearest)
	}
	return push
}
