package game_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"siam/game"
	"siam/game/internal/sample"
)

// movesAndNotes is a record's moves as they are written again, and what was skipped; or else its fault.
func movesAndNotes(text string) (moves, notes string) {
	record, skipped, err := game.ReadRecordWithNotes(strings.NewReader(text))
	if err != nil {
		return "refused: " + err.Error(), ""
	}
	_, moves, _ = strings.Cut(record.String(), "\n\n")
	return strings.Join(strings.Fields(moves), " "), fmt.Sprint(skipped)
}

type recordCase struct{ text, moves, note string }

func checkRecords(t *testing.T, cases []recordCase) {
	t.Helper()
	for _, c := range cases {
		moves, notes := movesAndNotes(c.text)
		refusal, refused := strings.CutPrefix(c.moves, "refused: ")
		switch {
		case refused && (!strings.HasPrefix(moves, "refused: ") || !strings.Contains(moves, refusal)), !refused && moves != c.moves:
			t.Errorf("%.80q:\n got %.200s\nwant %.200s", c.text, moves, c.moves)
		case !refused && (!strings.Contains(notes, c.note) || c.note == "" && notes != "[]"):
			t.Errorf("%.80q: the notes are %.200s, want %q", c.text, notes, c.note)
		}
	}
}

func TestVariationsAreKeptAsFarAsTheyAreLegal(t *testing.T) {
	const nested = "1. @b1N {a} ({or} 1. @c1N @a5S (1... @b5S {b :)} 2. c1c2N) 2. c1@) (1. @d1N) 1... @e5S *"
	checkRecords(t, []recordCase{
		{nested, nested, ""},
		{"@b1N @e5S (@a5S\nb1-b2 n) b1E", "1. @b1N @e5S (1... @a5S 2. b1b2N) 2. b1E *", ""},
		{"1) @b1N 2) @e5S (2. @a5S 3. b1E)", "1. @b1N @e5S (1... @a5S 2. b1E) *", ""},
		{sampleMoves + "\n(5. d2S) 1-0", sampleMoves + " 1-0", "line 2, d2S: the elephant already faces south"},
		{"@b1N (@c1N @c1N @a5S) @e5S", "1. @b1N (1. @c1N) 1... @e5S *", "line 1, @c1N: c1 is not empty; the variation is skipped"},
		{"@b1N (better was @c1N) @e5S", "1. @b1N @e5S *", "“better” is not a move"},
		{"@b1N (why not?) @e5S", "1. @b1N @e5S *", "line 1: “(why not?)” is skipped"},
		{"(@c1N) @b1N", "1. @b1N *", "“(@c1N)” is skipped"},
		{"@b1N (@c1N {oops) @e5S {fine}", "1. @b1N @e5S {fine} *", "never closed"},
		{"@b1N (@c1N {a smile :) } @e5S", "1. @b1N @e5S *", "never closed"},
		{"@b1N (@c1N [x) @e5S", "1. @b1N @e5S *", "a tag looks like"},
		{"1. @b1N @e5S (2. @c1N) 2. b1E", "1. @b1N @e5S 2. b1E *", "must have that move’s number"},
		{"@b1N (@c1N @e5S", "refused: line 1: the comment that starts with ( is never closed", ""},
	})
}

func TestVariationsPastTheLimitsAreLeftOut(t *testing.T) {
	nest := func(depth int) string {
		return "1. @b1N" + strings.Repeat(" (1. @c1N", depth) + strings.Repeat(")", depth) + " *"
	}
	wide := func(n int) string { return "1. @b1N" + strings.Repeat(" (1. @c1N)", n) + " *" }
	checkRecords(t, []recordCase{
		{nest(game.MaxVariationDepth), nest(game.MaxVariationDepth), ""},
		{nest(2000), nest(game.MaxVariationDepth), "at most 20 deep"},
		{wide(game.MaxVariationMoves + 1), wide(game.MaxVariationMoves), "at most 2000 moves together"},
		{"@b1N" + strings.Repeat(" (no)", 60), "1. @b1N *", "more is skipped than these 50"},
	})
}

// randomLine plays up to some moves, with comments and variations.
func randomLine(random *rand.Rand, rules game.Rules, p game.Position, moves, depth int) (line game.Variation, outcome game.Outcome) {
	comment := func() {
		if remarks := []string{"a)", ":(", "(1. @a1N)", `[Rules "walls"] ; # 1-0 *`, "é 象"}; random.IntN(5) == 0 {
			if line.Comments == nil {
				line.Comments = map[int]string{}
			}
			line.Comments[len(line.Moves)] = remarks[random.IntN(len(remarks))]
		}
	}
	for comment(); len(line.Moves) < moves && !outcome.Over; comment() {
		for depth > 0 && random.IntN(4) == 0 {
			other, _ := randomLine(random, rules, p, 1+random.IntN(4), depth-1)
			other.After = len(line.Moves)
			line.Variations = append(line.Variations, other)
		}
		legal := rules.AppendMoves(nil, p)
		m := legal[random.IntN(len(legal))]
		p, outcome, _ = rules.Play(p, m)
		line.Moves = append(line.Moves, m)
	}
	return line, outcome
}

func randomRecord(random *rand.Rand, rules game.Rules, start game.Position, depth int) game.Record {
	line, outcome := randomLine(random, rules, start, 8+random.IntN(8), depth)
	record := game.Record{Rules: rules, Start: start, Moves: line.Moves, Comments: line.Comments, Variations: line.Variations}
	if outcome.Over {
		record.Result = game.WinFor(outcome.Winner)
	}
	return record
}

func TestAnyTreeOfVariationsIsReadBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for rules, start := range sample.Games(300) {
		record := randomRecord(random, rules, start, 4)
		got, notes, err := game.ReadRecordWithNotes(strings.NewReader(record.String()))
		if err != nil || notes != nil || !reflect.DeepEqual(got, record) {
			t.Fatalf("%s\nis read back as\n%s\n%v %v", record, got, notes, err)
		}
	}
}

// Whatever stands in balanced parentheses, the game around it stays the same.
func FuzzAVariationNeverChangesTheGame(f *testing.F) {
	for _, inside := range []string{"1. @c1N {a} @a5S", "[Rules", "1-0", "{", "@c1N ; x", "#e5S", "7. @c1N\nResult: 0-1"} {
		f.Add(inside)
	}
	f.Fuzz(func(t *testing.T, inside string) {
		if strings.ContainsAny(inside, "()\x00") || len(inside) > 1000 {
			return
		}
		record, err := game.ReadRecord(strings.NewReader("1. @b1N (" + inside + ") 1... @e5S 2. b1E"))
		if err != nil && strings.Contains(err.Error(), "put it in a Rules tag") {
			return
		}
		if want := []game.Move{move(t, "@b1N"), move(t, "@e5S"), move(t, "b1E")}; err != nil || !slices.Equal(record.Moves, want) || record.Result != game.Unfinished {
			t.Fatalf("read as %s, %v", record, err)
		}
	})
}
