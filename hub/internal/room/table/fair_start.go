package table

import (
	"math/rand/v2"
	"slices"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/refusal"
)

// A game with a fair start begins with a few moves that neither player chose: its
// Book. They are drawn with the game, and played once both seats are taken, as
// ordinary Moved events, so whatever follows moves needs to know nothing of them.

// NoStart refuses a fair start for which neither the engine's book nor the caller has an opening.
// The caller may search for some, and ask again with those.
type NoStart struct {
	Rules game.Rules
	Start game.Position
}

var errNoStart = refusal.BadMessage.Saying("fair.none")

func (NoStart) Error() string { return errNoStart.Error() }

// Unwrap is the refusal for a client.
func (NoStart) Unwrap() error { return errNoStart }

// drawBook picks an opening by a seed: one of those that were found, or else of the engine's book.
// It avoids the last game's, unless there is no other.
func drawBook(rules game.Rules, start game.Position, found [][]game.Move, last []game.Move, seed uint64) ([]game.Move, error) {
	if len(found) == 0 && start == game.Start() {
		found = engine.FairStarts(rules)
	}
	fresh := slices.DeleteFunc(slices.Clone(found), func(moves []game.Move) bool { return slices.Equal(moves, last) })
	switch {
	case len(fresh) > 0:
		return fresh[rand.New(rand.NewPCG(seed, 0)).IntN(len(fresh))], nil
	case last != nil:
		return last, nil
	}
	return nil, NoStart{rules, start}
}

// nextGame returns the start of the room's next game, with its fair start if it is to have one.
func (t *Table) nextGame(next NewGame, call Call) ([]Change, error) {
	terms := t.Game.terms()
	if next.Terms != nil {
		terms = *next.Terms
	}
	if !terms.FairStart {
		return []Change{next}, nil
	}
	var last []game.Move
	if terms.Rules == t.Game.Rules {
		last = t.Game.Book
	}
	var err error
	if next.Book, err = drawBook(terms.Rules, t.Setup.Start, call.Found, last, uint64(call.Now.UnixNano())); err != nil {
		return nil, err
	}
	after := t.Clone()
	after.Past = nil // which a copy must not append to
	next.apply(after, call.Now)
	return append([]Change{next}, after.Game.playBook()...), nil
}

// playBook returns the moves of a game's Book, unless they have been played.
func (g *Game) playBook() (changes []Change) {
	if len(g.Steps) > 0 {
		return nil
	}
	position := g.Start
	for _, move := range g.Book {
		position, _, _ = g.Rules.Play(position, move) // it was legal when it was drawn
		changes = append(changes, Moved{Step{move, position, g.leftAfter(0)}})
	}
	return changes
}

// Played is how many moves the players have made themselves.
func (g *Game) Played() int { return max(len(g.Steps)-len(g.Book), 0) }
