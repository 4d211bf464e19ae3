// Package drill holds the short exercises between the lesson and the puzzles,
// says which positions make one, and judges the moves tried in them.
package drill

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"siam/game"
	"siam/game/engine"
)

// Theme is what a drill practises. Its name is in links and in stored progress.
type Theme string

// The themes. Nearest, Count and Trap ask a question, and the others ask for moves.
const (
	Win      Theme = "win"      // win in one
	Stop     Theme = "stop"     // stop a win in one
	Nearest  Theme = "nearest"  // who wins if this animal pushes?
	Count    Theme = "count"    // how strong is this push?
	Trap     Theme = "trap"     // which push loses?
	Withdraw Theme = "withdraw" // withdraw, and enter again to defend
)

// Themes lists the themes in the order that they are taught.
func Themes() []Theme { return []Theme{Win, Stop, Nearest, Count, Trap, Withdraw} }

// Drill is a position under the standard rules, with something to do or say in it.
type Drill struct {
	Theme Theme
	// Number counts from 1 within the theme.
	Number   int
	Position game.Position
	// Key is the push that a question is about, or else a right first move.
	Key game.Move
}

// rules are those of every drill.
var rules game.Rules

// Each line is what "siam mine -theme" prints. A drill's number is its place
// among the lines of its theme, so new ones go at the end.
//
//go:embed drills.tsv
var lines string

var drills = sync.OnceValue(func() map[Theme][]Drill {
	all := map[Theme][]Drill{}
	for line := range strings.Lines(lines) {
		theme, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		position, key, _ := strings.Cut(rest, "\t")
		d := Drill{Theme: Theme(theme), Number: len(all[Theme(theme)]) + 1}
		if err := errors.Join(d.Position.UnmarshalText([]byte(position)), d.Key.UnmarshalText([]byte(key))); err != nil {
			panic(fmt.Errorf("drill %q: %w", line, err)) // the build is broken, and the tests say so
		}
		all[d.Theme] = append(all[d.Theme], d)
	}
	return all
})

// Of lists a theme's drills by number. An unknown theme has none.
func Of(theme Theme) []Drill { return slices.Clone(drills()[theme]) }

// String is the drill's line in the file of drills.
func (d Drill) String() string { return fmt.Sprintf("%s\t%s\t%s", d.Theme, d.Position, d.Key) }

// IsQuestion reports whether the drill is answered by a choice, and not by moves.
func (d Drill) IsQuestion() bool { return d.Theme == Nearest || d.Theme == Count || d.Theme == Trap }

// Push explains the push that a question is about.
func (d Drill) Push() game.Push {
	for _, push := range rules.Pushes(d.Position) {
		if push.Move == d.Key {
			return push
		}
	}
	return game.Push{}
}

// LegalPushes lists the pushes that the side to move can make.
func (d Drill) LegalPushes() []game.Push {
	return slices.DeleteFunc(rules.Pushes(d.Position), func(push game.Push) bool { return push.Fault != nil })
}

// Check judges the last of the moves, as engine.Puzzle.Check does. A wrong move has no Reply.
func (d Drill) Check(ctx context.Context, moves []game.Move) (engine.Answer, error) {
	if len(moves)%2 == 0 || len(moves) > d.length() {
		return engine.Answer{}, engine.ErrOffTrack
	}
	positions, outcome, err := game.Record{Rules: rules, Start: d.Position, Moves: moves}.Positions()
	if err != nil {
		return engine.Answer{}, err
	}
	answer := engine.Answer{Verdict: engine.Wrong, Position: positions[len(moves)], Left: (d.length() - len(moves)) / 2}
	switch {
	case outcome.Over:
		if outcome.Winner == d.Position.Turn() {
			answer.Verdict = engine.Solved
		}
	case d.Theme == Stop && !wins(ctx, answer.Position, 1), len(moves) == 3 && !wins(ctx, answer.Position, 2):
		answer.Verdict = engine.Solved
	case answer.Left > 0 && moves[0].Action() == game.ActionWithdraw && !wins(ctx, answer.Position, 3):
		answer.Verdict = engine.Right
		answer.Reply, answer.ReplyPosition = attack(ctx, answer.Position)
	}
	return answer, ctx.Err()
}

// length is how many moves a solution has, the reply included.
func (d Drill) length() int {
	if d.Theme == Withdraw {
		return 3
	}
	return 1
}

// Hint is a right move after some moves, as engine.Puzzle.Hint is.
func (d Drill) Hint(ctx context.Context, moves []game.Move) (game.Move, error) {
	if len(moves) == 0 {
		return d.Key, nil
	}
	positions, _, err := game.Record{Rules: rules, Start: d.Position, Moves: moves}.Positions()
	if err != nil {
		return game.Move{}, err
	}
	if right := d.rightMoves(ctx, positions[len(moves)], moves...); len(right) > 0 {
		return right[0], nil
	}
	return game.Move{}, engine.ErrOffTrack
}

// rightMoves lists the moves that the drill accepts in the position after some moves.
func (d Drill) rightMoves(ctx context.Context, at game.Position, after ...game.Move) (right []game.Move) {
	for _, m := range rules.AppendMoves(nil, at) {
		if answer, err := d.Check(ctx, append(slices.Clip(after), m)); err == nil && answer.Verdict != engine.Wrong {
			right = append(right, m)
		}
	}
	return right
}

// wins reports whether the side to move can force a win within so many moves.
func wins(ctx context.Context, p game.Position, within int) bool {
	win, _ := engine.Prove(ctx, rules, p, within, 0) // the callers ask ctx whether it was cut short
	return win != nil && win.Side == p.Turn()
}

// attack finds a push that only an entry keeps from winning in two more moves, or the zero Move.
func attack(ctx context.Context, p game.Position) (game.Move, game.Position) {
	for _, push := range rules.Pushes(p) {
		next, outcome, err := rules.Play(p, push.Move)
		if err != nil || outcome.Over {
			continue
		}
		holds := func(m game.Move) bool {
			after, outcome, _ := rules.Play(next, m)
			return outcome.Over && outcome.Winner == next.Turn() || !outcome.Over && !wins(ctx, after, 2)
		}
		moves := rules.AppendMoves(nil, next)
		if !slices.ContainsFunc(moves, func(m game.Move) bool { return m.Action() != game.ActionEnter && holds(m) }) && slices.ContainsFunc(moves, holds) {
			return push.Move, next
		}
	}
	return game.Move{}, game.Position{}
}

// winningPush finds a push with which the side to move wins at once.
func winningPush(p game.Position) (game.Move, bool) {
	for _, push := range rules.Pushes(p) {
		if push.Outcome.Over && push.Outcome.Winner == p.Turn() {
			return push.Move, true
		}
	}
	return game.Move{}, false
}
