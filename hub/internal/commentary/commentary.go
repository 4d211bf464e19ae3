// Package commentary says why a move matters, as claims that a page puts into
// words. Every claim is a fact of the rules or a proven win, never an estimate.
// It does no I/O, and the caller lends it the engine.
package commentary

import (
	"slices"

	"siam/game"
	"siam/game/engine"
)

// Remark is what there is to say of one move. It has at least one claim.
type Remark struct {
	// Moves counts the game's moves up to this one, and Position is where it led.
	Moves    int           `json:"moves"`
	Position game.Position `json:"position"`
	// Past is what the move did, and Next what may come of it.
	Past *Claim `json:"past,omitempty"`
	Next *Claim `json:"next,omitempty"`
}

// Claim is one sentence about a side. Its Key says which other fields it has.
type Claim struct {
	Key  Key        `json:"key"`
	Side game.Side  `json:"side"`
	In   int        `json:"in,omitempty"`
	Cell *game.Cell `json:"cell,omitempty"`
	*Fall
}

// Fall is a push that would drop the rock on the claim's Cell.
type Fall struct {
	// Pusher and Nearest are game.Outside for an animal that enters by pushing.
	Pusher  game.Cell   `json:"pusher"`
	Facing  game.Facing `json:"facing"`
	Nearest game.Cell   `json:"nearest"`
}

// Key is the kind of a claim.
type Key string

// What a move did, most important first. Side made it.
const (
	Won         Key = "won"         // it dropped a rock and won
	GaveAway    Key = "gaveAway"    // it dropped a rock, and the opponent won
	Missed      Key = "missed"      // Side could have won In so many moves, and no win is in sight now
	Turned      Key = "turned"      // the push that threatened to win would now win for Side, whose animal on Cell is nearest
	Blocked     Key = "blocked"     // the push that threatened to win is now too weak
	MovedRock   Key = "movedRock"   // it pushed the rock that was about to fall, and the threat is gone
	MovedPusher Key = "movedPusher" // it pushed the animal that threatened to win, and the threat is gone
	Parried     Key = "parried"     // the opponent threatened to win, and now cannot
	Ejected     Key = "ejected"     // it pushed one of the opponent's animals off
	Edged       Key = "edged"       // it pushed a rock from the inside to Cell, on the edge
	Pushed      Key = "pushed"      // it pushed a rock to Cell
	Held        Key = "held"        // the opponent could push the rock on Cell, and that push is now too weak
)

// What may come of a move, most important first. The first three have a Fall.
const (
	CanWin      Key = "canWin"      // Side is to move, and can win at once
	Unstoppable Key = "unstoppable" // Side threatens to win, and wins whatever the reply
	Threat      Key = "threat"      // Side could win at once, if it were to move
	Forced      Key = "forced"      // Side can force a win In so many moves
	StillForced Key = "stillForced" // the same, and it could before the move, which stopped a threat
)

// Game is a game that has been played up to some point.
type Game struct {
	Rules game.Rules
	// Positions holds the first position, and the one after each of the Moves.
	Positions []game.Position
	Moves     []game.Move
	// Limit is the number of moves at which the game is drawn, or 0.
	Limit int
}

// Prover is Prove under a game's rules.
type Prover func(game.Position) (*engine.Win, error)

// Remarks returns the remarks on a game's moves, but for the first few, in
// order. With no prover, or wherever it fails, they come from the rules alone.
func Remarks(g Game, skip int, prove Prover) []Remark {
	remarks := []Remark{}
	// The latest move comes first, in case the prover runs out of time.
	for n := len(g.Moves); n > skip; n-- {
		m := g.move(n, prove)
		if remark := (Remark{n, m.after, m.past(), m.next()}); remark.Past != nil || remark.Next != nil {
			remarks = append(remarks, remark)
		}
	}
	slices.Reverse(remarks)
	return remarks
}

// move gathers the facts about the game's nth move.
func (g Game) move(n int, prove Prover) move {
	m := move{Move: g.Moves[n-1], before: g.Positions[n-1], after: g.Positions[n]}
	m.side = m.before.Turn()
	m.could = g.Rules.Pushes(m.before)
	if i := slices.IndexFunc(m.could, func(p game.Push) bool { return p.Move == m.Move }); i >= 0 {
		m.push = &m.could[i]
	}
	if m.over() {
		return m
	}
	m.faced, m.replies, m.threats = g.waitingPushes(m.before), g.Rules.Pushes(m.after), g.waitingPushes(m.after)
	if prove == nil {
		return m
	}
	if is, ok := g.proven(n, prove); ok {
		if was, ok := g.proven(n-1, prove); ok {
			m.was, m.is = was, is
		}
	}
	return m
}

// waitingPushes lists the pushes that the waiting side would have if the other could pass.
func (g Game) waitingPushes(p game.Position) []game.Push {
	rules := g.Rules
	if rules.BlockedPlies == p.Ply()+1 {
		rules.Blocked = 0
	}
	return rules.Pushes(p.WithTurn(p.Turn().Other()))
}

// proven returns the forced win after n moves, if there is one. It is not ok
// when that is unknown, or when a draw by length or repetition might come first.
func (g Game) proven(n int, prove Prover) (win *engine.Win, ok bool) {
	win, err := prove(g.Positions[n])
	if err != nil || win == nil {
		return nil, err == nil
	}
	if g.Limit > 0 && n+2*horizon > g.Limit {
		return nil, false
	}
	// Every position on the way is a forced win too, so only such a one can come a third time.
	seen := map[[game.CellCount + 1]byte]int{}
	for _, p := range g.Positions[:n+1] {
		key := layout(p)
		if seen[key]++; seen[key] != 2 {
			continue
		}
		if again, err := prove(p); err != nil || again != nil && again.Side == win.Side {
			return nil, false
		}
	}
	return win, true
}

// layout is a position's cells and turn.
func layout(p game.Position) (key [game.CellCount + 1]byte) {
	for cell := range game.CellCount {
		key[cell] = p.At(cell).Letter()
	}
	key[game.CellCount] = byte(p.Turn())
	return key
}
