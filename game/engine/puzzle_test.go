package engine_test

import (
	"errors"
	"testing"
	"time"

	"siam/game"
	"siam/game/engine"
)

// A hint is the first move of a shortest win, found by exhaustive search. So
// each puzzle is proved by playing hints against the longest defence.
func TestEveryPuzzleIsAWinInExactlyItsMoves(t *testing.T) {
	puzzles, seen := engine.Puzzles(), map[game.Position]bool{}
	if len(puzzles) < 200 {
		t.Errorf("there are only %d puzzles", len(puzzles))
	}
	for _, puzzle := range puzzles {
		if seen[puzzle.Position] || puzzle.Rules.CheckStart(puzzle.Position) != nil || puzzle.WinIn < 2 || puzzle.WinIn > 4 {
			t.Fatalf("puzzle %d is repeated or malformed", puzzle.Number)
		}
		seen[puzzle.Position] = true
		var moves []game.Move
		for left := puzzle.WinIn - 1; left >= 0; left-- {
			hint, err := puzzle.Hint(t.Context(), moves)
			if err != nil {
				t.Fatalf("puzzle %d, after %v: %v", puzzle.Number, moves, err)
			}
			answer, err := puzzle.Check(t.Context(), append(moves, hint))
			if want := map[bool]engine.Verdict{true: engine.Solved, false: engine.Right}[left == 0]; err != nil || answer.Verdict != want || answer.Left != left {
				t.Fatalf("puzzle %d, %v %v: %+v, %v", puzzle.Number, moves, hint, answer, err)
			}
			moves = append(moves, hint, answer.Reply)
		}
	}
}

func moves(t *testing.T, texts ...string) []game.Move {
	t.Helper()
	list := make([]game.Move, len(texts))
	for i, text := range texts {
		if err := list[i].UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return list
}

func TestAnyMoveThatKeepsTheWinInTimeIsRight(t *testing.T) {
	// Nothing can get between either elephant and the rock.
	puzzle := engine.Puzzle{WinIn: 2, Position: position(t, "...Eo/....N/...../...../..... e")}
	for m, want := range map[string]engine.Verdict{"d5x": engine.Solved, "@a1N": engine.Right, "d5N": engine.Right} {
		if answer, err := puzzle.Check(t.Context(), moves(t, m)); err != nil || answer.Verdict != want {
			t.Errorf("%s: %+v, %v", m, answer, err)
		}
	}
	if answer, err := puzzle.Check(t.Context(), moves(t, "@a1N", "@a2N", "@a3N")); err != nil || answer.Verdict != engine.Wrong {
		t.Errorf("running out of moves: %+v, %v", answer, err)
	}
}

func TestAWrongMoveIsRefuted(t *testing.T) {
	puzzle := engine.Puzzle{WinIn: 2, Position: position(t, "...Eo/...../..Eeo/...../..... e")}
	if answer, err := puzzle.Check(t.Context(), moves(t, "d5N")); err != nil || answer.Verdict != engine.Wrong || answer.Reply.String() != "d3x" {
		t.Errorf("leaving the rhinos their push: %+v, %v", answer, err)
	}
	if answer, err := puzzle.Check(t.Context(), moves(t, "c3x")); err != nil || answer.Verdict != engine.Wrong || answer.Reply != (game.Move{}) {
		t.Errorf("pushing the rock off for the rhinos: %+v, %v", answer, err)
	}
	for _, list := range [][]game.Move{nil, moves(t, "@a1N", "@a2N"), moves(t, "@a1N", "@a2N", "@a3N", "@a4N", "d5x")} {
		if _, err := puzzle.Check(t.Context(), list); !errors.Is(err, engine.ErrOffTrack) {
			t.Errorf("%v: %v", list, err)
		}
	}
}

func TestEveryPuzzleHasItsDay(t *testing.T) {
	seen := map[int]bool{}
	for day := range len(engine.Puzzles()) {
		dawn := time.Date(2026, 1, 1+day, 0, 0, 0, 0, time.UTC)
		puzzle := engine.DailyPuzzle(dawn)
		if seen[puzzle.Number] || engine.DailyPuzzle(dawn.Add(24*time.Hour-1).In(time.FixedZone("", 9*3600))) != puzzle {
			t.Fatalf("%v: puzzle %d comes back early, or doesn't last the day", dawn, puzzle.Number)
		}
		seen[puzzle.Number] = true
	}
}
