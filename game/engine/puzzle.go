package engine

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/search"
)

// Puzzle is a position in which the side to move, the solver, wins by force.
type Puzzle struct {
	// Number counts from 1.
	Number   int
	Rules    game.Rules
	Position game.Position
	// WinIn is the fewest moves of the solver that force the win.
	WinIn int
}

// Each line is what "siam mine" prints: the moves, the position and the rules,
// with tabs between them. A puzzle's number is its line, so new ones go at the end.
//
//go:embed puzzles.tsv
var puzzleLines string

var puzzles = sync.OnceValue(func() (all []Puzzle) {
	for line := range strings.Lines(puzzleLines) {
		p, err := parsePuzzle(line)
		if p.Number = len(all) + 1; err != nil {
			panic(fmt.Errorf("puzzle %d: %w", p.Number, err)) // the build is broken, and the tests say so
		}
		all = append(all, p)
	}
	return all
})

func parsePuzzle(line string) (p Puzzle, err error) {
	moves, rest, _ := strings.Cut(line, "\t")
	position, rules, _ := strings.Cut(rest, "\t")
	var errs [3]error
	_, errs[0] = fmt.Sscan(moves, &p.WinIn)
	p.Position, errs[1] = game.ParsePosition(position)
	p.Rules, errs[2] = game.ParseRules(rules)
	return p, errors.Join(errs[:]...)
}

// Puzzles lists the built-in puzzles by number, the shorter ones first.
func Puzzles() []Puzzle { return slices.Clone(puzzles()) }

// DailyPuzzle is the puzzle of the day that t falls on in UTC. All come up before any returns.
func DailyPuzzle(t time.Time) Puzzle {
	// A prime above the count visits every puzzle, and mixes short ones with long.
	const stride = 100_003
	count := int64(len(puzzles()))
	day := t.Truncate(24*time.Hour).Unix() / (24 * 60 * 60)
	return puzzles()[(day%count+count)*stride%count]
}

// Verdict is what a move does for a puzzle.
type Verdict string

// The verdicts.
const (
	Solved Verdict = "solved" // it wins the game
	Right  Verdict = "right"  // it keeps the win within the moves that are left
	Wrong  Verdict = "wrong"
)

// Answer is the judgement of a solver's move.
type Answer struct {
	Verdict Verdict
	// Position is the one after the solver's move.
	Position game.Position
	// Reply is the longest defence to a right move. After a wrong one it leaves
	// no win in time, and Flaw tells if it matters. It is the zero Move when the game is over.
	Reply         game.Move
	ReplyPosition game.Position
	// Left is how many more moves the solver has.
	Left int
	// Flaw is the zero Flaw unless the move is wrong.
	Flaw Flaw
}

// ErrOffTrack refuses moves that can't be the start of a puzzle's solution:
// there are too many, they end with the wrong side, or the win is gone.
var ErrOffTrack = errors.New("these moves are not the start of a solution")

// Check judges the last of the moves, which is the solver's. They are all the
// moves from the puzzle's position on, the replies included.
func (p Puzzle) Check(ctx context.Context, moves []game.Move) (Answer, error) {
	if len(moves)%2 == 0 {
		return Answer{}, ErrOffTrack
	}
	position, outcome, left, err := p.after(moves)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Verdict: Wrong, Position: position, Left: left}
	if outcome.Over {
		if outcome.Winner == p.Position.Turn() {
			answer.Verdict = Solved
		} else {
			answer.Flaw.Kind = GaveAway
		}
		return answer, nil
	}

	searcher := borrow()
	defer searchers.Put(searcher)
	rules, state := search.RulesOf(p.Rules), board.State(position)
	reply, lasts, err := searcher.Defend(ctx, rules, state, left)
	if lasts > 0 {
		answer.Verdict = Right
	} else if err == nil {
		answer.Flaw, reply, err = findFlaw(ctx, searcher, rules, state, left, reply)
	}
	if err != nil {
		return Answer{}, err
	}
	answer.Reply = game.Move(reply)
	answer.ReplyPosition, _, err = p.Rules.Play(position, answer.Reply)
	return answer, err
}

// Hint is the solver's quickest way to win after some moves, the last of which is a reply.
func (p Puzzle) Hint(ctx context.Context, moves []game.Move) (game.Move, error) {
	position, outcome, left, err := p.after(moves)
	if err != nil {
		return game.Move{}, err
	}
	if len(moves)%2 != 0 || outcome.Over {
		return game.Move{}, ErrOffTrack
	}
	searcher := borrow()
	defer searchers.Put(searcher)
	best, needed, err := searcher.Prove(ctx, search.RulesOf(p.Rules), board.State(position), left)
	if err == nil && needed == 0 {
		err = ErrOffTrack
	}
	return game.Move(best), err
}

func (p Puzzle) after(moves []game.Move) (_ game.Position, _ game.Outcome, left int, err error) {
	if len(moves) >= 2*p.WinIn {
		return game.Position{}, game.Outcome{}, 0, ErrOffTrack
	}
	positions, outcome, err := game.Record{Rules: p.Rules, Start: p.Position, Moves: moves}.Positions()
	if err != nil {
		return game.Position{}, game.Outcome{}, 0, err
	}
	return positions[len(moves)], outcome, p.WinIn - (len(moves)+1)/2, nil
}
