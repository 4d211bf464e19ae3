package commentary

import (
	"slices"

	"siam/game"
	"siam/game/engine"
)

// move is a move with all that is known about it.
type move struct {
	game.Move
	side          game.Side
	before, after game.Position
	push          *game.Push // the move itself, if it is a push

	could, faced     []game.Push // before it: the mover's pushes, and the opponent's
	threats, replies []game.Push // the same after it
	was, is          *engine.Win // the forced wins before and after it, where both were looked for
}

func (m move) over() bool { return m.push != nil && m.push.Outcome.Over }

func (m move) past() *Claim {
	if m.over() {
		if m.push.Outcome.Winner == m.side {
			return m.claim(Won)
		}
		return m.claim(GaveAway)
	}
	for _, find := range []func() *Claim{m.miss, m.defence, m.gain, m.advance, m.hold} {
		if claim := find(); claim != nil {
			return claim
		}
	}
	return nil
}

func (m move) claim(key Key) *Claim { return &Claim{Key: key, Side: m.side} }

func (m move) claimAt(key Key, cell game.Cell) *Claim {
	return &Claim{Key: key, Side: m.side, Cell: &cell}
}

func (m move) miss() *Claim {
	switch {
	case dropping(m.could, m.side) != nil:
		return &Claim{Key: Missed, Side: m.side, In: 1}
	case m.was != nil && m.was.Side == m.side && (m.is == nil || m.is.Side != m.side):
		return &Claim{Key: Missed, Side: m.side, In: m.was.In}
	}
	return nil
}

func (m move) defence() *Claim {
	threat := dropping(m.faced, m.side.Other())
	if threat == nil || dropping(m.replies, m.side.Other()) != nil {
		return nil
	}
	switch now := m.stillThere(threat); {
	case now != nil && now.Outcome.Over:
		return m.claimAt(Turned, now.Nearest)
	case now != nil && tooWeak(now):
		return m.claim(Blocked)
	case m.push != nil && inLine(m.push, threat.Line[len(threat.Line)-1].Cell):
		return m.claim(MovedRock)
	case m.push != nil && inLine(m.push, threat.Move.From()):
		return m.claim(MovedPusher)
	}
	return m.claim(Parried)
}

func (m move) gain() *Claim {
	if m.push == nil {
		return nil
	}
	if last := m.push.Line[len(m.push.Line)-1]; m.push.Falls && last.Piece.Side() != m.side {
		return m.claim(Ejected)
	}
	if rock, ok := foremostRock(m.push); ok && !rock.IsEdge() && ahead(rock, m.push.Facing).IsEdge() {
		return m.claimAt(Edged, ahead(rock, m.push.Facing))
	}
	return nil
}

func (m move) hold() *Claim {
	for _, push := range m.faced {
		rock, ok := foremostRock(&push)
		// Any piece on the edge can be met by an entry, so stopping one is no news.
		if !ok || push.Fault != nil || push.Outcome.Over || push.Move.From() == game.Outside {
			continue
		}
		if now := m.stillThere(&push); now != nil && tooWeak(now) && inLine(now, rock) && m.after.At(rock) == game.Rock {
			return m.claimAt(Held, rock)
		}
	}
	return nil
}

func (m move) advance() *Claim {
	if m.push == nil {
		return nil
	}
	if rock, ok := foremostRock(m.push); ok {
		return m.claimAt(Pushed, ahead(rock, m.push.Facing))
	}
	return nil
}

func (m move) next() *Claim {
	opponent := m.side.Other()
	if push := dropping(m.replies, opponent); push != nil {
		return fall(CanWin, push)
	}
	threat := dropping(m.threats, m.side)
	switch {
	case threat != nil && m.is != nil && *m.is == engine.Win{Side: m.side, In: 1}:
		return fall(Unstoppable, threat)
	case m.is != nil && (m.was == nil || m.was.Side != m.is.Side):
		return &Claim{Key: Forced, Side: m.is.Side, In: m.is.In}
	case m.is != nil && m.is.Side == opponent && m.defence() != nil:
		return &Claim{Key: StillForced, Side: opponent, In: m.is.In}
	case threat != nil:
		return fall(Threat, threat)
	}
	return nil
}

// stillThere finds what has become of one of the opponent's pushes.
func (m move) stillThere(was *game.Push) *game.Push {
	return find(m.replies, func(p game.Push) bool { return p.Move == was.Move && p.Facing == was.Facing })
}

// dropping finds a push that drops a rock and gives a side the game.
func dropping(pushes []game.Push, winner game.Side) *game.Push {
	return find(pushes, func(p game.Push) bool { return p.Outcome == game.Outcome{Over: true, Winner: winner} })
}

func find(pushes []game.Push, wanted func(game.Push) bool) *game.Push {
	if i := slices.IndexFunc(pushes, wanted); i >= 0 {
		return &pushes[i]
	}
	return nil
}

func fall(key Key, push *game.Push) *Claim {
	rock := push.Line[len(push.Line)-1].Cell
	return &Claim{Key: key, Side: push.Side, Cell: &rock, Fall: &Fall{push.Move.From(), push.Facing, push.Nearest}}
}

func tooWeak(push *game.Push) bool { return push.Strength < max(1, push.Rocks) }

func inLine(push *game.Push, cell game.Cell) bool {
	return slices.ContainsFunc(push.Line, func(p game.Pushed) bool { return p.Cell == cell })
}

func foremostRock(push *game.Push) (game.Cell, bool) {
	for _, pushed := range slices.Backward(push.Line) {
		if pushed.Piece == game.Rock {
			return pushed.Cell, true
		}
	}
	return 0, false
}

// ahead is the next cell in a direction, which must be on the board.
func ahead(cell game.Cell, facing game.Facing) game.Cell {
	steps := [...]int{game.North: 5, game.East: 1, game.South: -5, game.West: -1}
	return game.Cell(int(cell) + steps[facing])
}
