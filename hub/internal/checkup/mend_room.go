package checkup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/archive"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// A mending is a journal that holds together, made of what remains of another.
type mending[E any] struct {
	events   []E
	restored int   // how many of the events were worked out from others
	fault    error // the first, or nil if the journal was whole
}

// roomMender keeps each event of a room that fits those before it. A move holds
// the position after it, and summaries hold seats, moves and results, so a lost
// event of those kinds can often be worked out.
type roomMender struct {
	mending[table.Event]
	table *table.Table
	cards map[int]table.Card  // by game, from the summaries
	moves map[int][]game.Move // by finished game
	at    time.Time           // of the event in hand
	gap   bool                // something was lost since the last move that fitted
}

var (
	errMisfit = errors.New("it does not fit the events before it")
	// errAstray means that no later event can be placed either.
	errAstray = errors.New("it belongs to no game")
)

func mendRoom(id string, stored [][]byte, summary store.Summary) mending[table.Event] {
	m := &roomMender{table: table.New(id), cards: map[int]table.Card{}, moves: map[int][]game.Move{}}
	for _, part := range summary.Parts {
		if card, moves, err := archive.ReadPart(part); err == nil {
			m.cards[part.Number], m.moves[part.Number] = card, moves.Moves
		}
	}
	if card, err := archive.ReadCard(summary.Head); err == nil {
		m.cards[card.Number] = card
	}
	for i, data := range stored {
		e, err := table.Codec.Decode(data)
		if err == nil {
			m.at = e.At
			err = m.take(e)
		}
		if err != nil {
			m.fault, m.gap = cmp.Or(m.fault, fmt.Errorf("event %d: %w", i+1, err)), true
		}
		if len(m.events) == 0 || errors.Is(err, errAstray) {
			return m.mending
		}
	}
	m.catchUp()
	return m.mending
}

func (m *roomMender) take(e table.Event) (err error) {
	defer func() {
		if recover() != nil {
			err = errAstray
		}
	}()
	if _, opens := e.Change.(table.Opened); opens != (len(m.events) == 0) {
		return errMisfit
	}
	switch c := e.Change.(type) {
	case table.Moved:
		if m.table.Game.Result != nil {
			return errAstray
		}
		m.reseat()
		if !m.leadsTo(m.table.Game.Position(), c.Step) && !m.bridge(c.Step) {
			return errMisfit
		}
		m.gap = false
	case table.TakenBack:
		if m.gap && !m.fits(e) {
			return errMisfit
		}
	case table.Ended:
		if whole := m.restoreMoves(); m.gap && !whole && c.Reason == table.ByRock {
			c.Reason = table.ByAbandonment // since the moves that are left push no rock off
			e.Change = c
		}
		m.gap = false
	case table.NewGame:
		if m.catchUp(); m.gap && m.table.Game.Result == nil {
			m.restore(table.Ended{Result: table.Result{Reason: table.ByAbandonment}, Unscored: true})
		}
		m.gap = false
	}
	m.keep(e)
	return nil
}

func (m *roomMender) keep(e table.Event) {
	m.table.Apply(e)
	m.events = append(m.events, e)
}

func (m *roomMender) restore(change table.Change) {
	m.keep(table.Event{At: m.at, Change: change})
	m.restored++
}

func (m *roomMender) fits(e table.Event) bool { return survives(func() { m.table.Clone().Apply(e) }) }

func survives(f func()) (survived bool) {
	defer func() { survived = recover() == nil }()
	f()
	return true
}

func (m *roomMender) leadsTo(from game.Position, step table.Step) bool {
	next, _, err := m.table.Game.Rules.Play(from, step.Move)
	return err == nil && next == step.Position
}

// restoreMove plays a lost move, if it is legal, and leaves the clocks as they were.
func (m *roomMender) restoreMove(move game.Move) bool {
	g := &m.table.Game
	next, _, err := g.Rules.Play(g.Position(), move)
	if err != nil {
		return false
	}
	step := table.Step{Move: move, Position: next}
	if len(g.Steps) > 0 {
		step.LeftMs = g.Steps[len(g.Steps)-1].LeftMs
	} else if g.Control != nil {
		step.LeftMs = [2]int64{g.Control[0].InitialMs, g.Control[1].InitialMs}
	}
	m.restore(table.Moved{Step: step})
	return true
}

// bridge restores a lost move, if just one leads on to a step.
func (m *roomMender) bridge(step table.Step) bool {
	if !m.gap {
		return false
	}
	rules, from := m.table.Game.Rules, m.table.Game.Position()
	bridges := slices.DeleteFunc(rules.AppendMoves(nil, from), func(move game.Move) bool {
		between, _, err := rules.Play(from, move)
		return err != nil || !m.leadsTo(between, step)
	})
	return len(bridges) == 1 && m.restoreMove(bridges[0])
}

// reseat fills empty seats from the game's summary.
func (m *roomMender) reseat() {
	for side, player := range m.cards[m.table.Game.Number].Seats {
		if m.gap && player != nil && m.table.Seats[side] == nil && m.table.Game.Result == nil && !m.table.Setup.Imported {
			m.restore(table.Seated{Side: game.Side(side), Player: *player})
		}
	}
}

// restoreMoves adds the moves that the game's summary has and the journal has
// lost, and reports whether the two then agree.
func (m *roomMender) restoreMoves() bool {
	g := &m.table.Game
	card, known := m.cards[g.Number]
	if !m.gap || !known || g.Result != nil {
		return false
	}
	m.reseat()
	if all, have := m.moves[g.Number], g.Moves(); card.Result != nil && len(all) > len(have) && slices.Equal(all[:len(have)], have) {
		for _, move := range all[len(have):] {
			if !m.restoreMove(move) {
				break
			}
		}
	} else if m.leadsTo(g.Position(), table.Step{Move: card.Last, Position: card.Position}) {
		m.restoreMove(card.Last)
	}
	return g.Position() == card.Position
}

// catchUp restores what the journal has lost of a game's end.
func (m *roomMender) catchUp() {
	whole := m.restoreMoves()
	if result := m.cards[m.table.Game.Number].Result; m.gap && result != nil && m.table.Game.Result == nil {
		ended := table.Ended{Result: *result, Unscored: result.CalledOff()}
		if !whole && ended.Reason == table.ByRock {
			ended.Reason = table.ByAbandonment
		}
		m.restore(ended)
	}
}
