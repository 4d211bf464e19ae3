package game

import "siam/game/internal/board"

// Outcome says whether a move ended the game. Winner means something only when Over.
type Outcome struct {
	Over   bool
	Winner Side
}

// AppendMoves appends every legal move of p to dst. It allocates only when dst is too small.
func (r Rules) AppendMoves(dst []Move, p Position) []Move {
	var moves [board.MaxMoves]board.Move
	for _, m := range p.state().AppendMoves(moves[:0], r.core()) {
		dst = append(dst, Move(m))
	}
	return dst
}

// Perft counts the sequences of exactly depth legal moves from p. None goes on
// after a rock has fallen. Programs compare these counts to check their rules.
func (r Rules) Perft(p Position, depth int) uint64 { return p.state().Perft(r.core(), depth) }

// Play returns the position after m. An illegal move returns p and a *Fault
// that says why. A position doesn't show that its game is over, so the caller
// stops once the Outcome says so.
func (r Rules) Play(p Position, m Move) (Position, Outcome, error) {
	if f := r.objection(p, m); f != nil {
		return p, Outcome{}, f
	}
	if winner := p.state().Play(r.core(), board.Move(m)); winner != board.NoWinner {
		return p, Outcome{Over: true, Winner: Side(winner)}, nil
	}
	return p, Outcome{}, nil
}

// objection is why m is illegal, or nil.
func (r Rules) objection(p Position, m Move) *Fault {
	switch m.Action() {
	case ActionEnter, ActionEntryPush:
		return r.entryObjection(p, m)
	case ActionStep, ActionTurn, ActionWithdraw, ActionPush:
		return r.animalObjection(p, m)
	}
	return fault("bad_move", "text", "")
}

func (r Rules) entryObjection(p Position, m Move) *Fault {
	to := m.To()
	switch {
	case m.Action() == ActionEntryPush && !r.EntryPush:
		return fault("no_entry_push")
	case p.Reserve(p.Turn()) == 0:
		return fault("reserve_empty", "side", p.Turn())
	case !to.IsEdge():
		return fault("enter_edge", "cell", to)
	case m.Action() == ActionEnter:
		return r.arrivalObjection(p, to)
	case !Cells(board.Rim(int(m.Facing()) ^ 2)).Has(to):
		return fault("entry_inward", "cell", to)
	}
	return r.pushObjection(p, p.state().LineFrom(int(to), int(m.Facing())), m.Facing())
}

func (r Rules) animalObjection(p Position, m Move) *Fault {
	from, side := m.From(), p.Turn()
	animal := p.At(from)
	if !animal.IsAnimal() || animal.Side() != side {
		return fault("no_animal", "side", side, "cell", from)
	}
	switch m.Action() {
	case ActionStep:
		if !board.Only(int(from)).Around().Has(int(m.To())) {
			return fault("not_beside", "from", from, "to", m.To())
		}
		return r.arrivalObjection(p, m.To())
	case ActionTurn:
		if m.Facing() == animal.Facing() {
			return fault("same_facing", "side", side, "facing", m.Facing())
		}
	case ActionWithdraw:
		if !from.IsEdge() {
			return fault("withdraw_edge", "cell", from)
		}
		if r.OneExit && p.Withdrawn(side) {
			return fault("exit_used", "side", side)
		}
	default:
		return r.pushObjection(p, p.state().LineAhead(int(from), int(animal.Facing())), animal.Facing())
	}
	return nil
}

func (r Rules) arrivalObjection(p Position, to Cell) *Fault {
	if p.At(to) != Empty {
		return fault("occupied", "cell", to)
	}
	if r.IsBlocked(to, p.Ply()) {
		return fault("blocked", "cell", to)
	}
	return nil
}

func (r Rules) pushObjection(p Position, line board.Set, facing Facing) *Fault {
	s, blocked := p.state(), r.core().BlockedAt(p.Ply())
	if s.Yields(line, int(facing), blocked) {
		return nil
	}
	strength, rocks := s.Strength(line, int(facing)), (line & s.Rocks()).Len()
	switch wall := line.Toward(int(facing)) & blocked; {
	case line == 0:
		return fault("nothing_to_push")
	case wall != 0:
		return fault("push_blocked", "cell", Cell(wall.First()))
	case rocks == 0:
		return fault("push_opposed", "strength", strength)
	}
	return fault("push_weak", "rocks", rocks, "strength", strength)
}
