package game_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"siam/game"
)

var damagedGames = flag.Int("damaged-games", 60, "how many games to damage, each in 100 ways")

func TestDamagedRecordsAreNeverMisread(t *testing.T) {
	const moves, same = "1. @c1N @a5S 2. c1c2N a5a4S", "1. @c1N @a5S 2. c1c2N a5a4S *"
	checkRecords(t, []recordCase{
		// Records that contradict themselves.
		{"[Termination \"rock\"]\n[Result \"1-0\"]\n\n1. @c1N @a5S\n2. c1c2N", "refused: a rock fell, but none has by line 5", ""},
		{"[Termination \"time\"]\n" + sampleMoves, sampleMoves + " 1-0", "line 1: the termination “time” does not fit"},
		{"1. @c1N @a5S\n2. c1c2N a5a4S\n4. @e1N @e5S", "refused: line 3: number 3 is missing", ""},
		{"1. @c1N @a5S\n3. c1c2N a5a4S\n4. @e1N @e5S", "refused: line 2: number 2 is missing", ""},
		{"1) @c1N 2) @a5S 5) @e1N", "refused: line 1: number 3 is missing", ""},
		{"2. @c1N @a5S", "refused: line 1: number 1 is missing", ""},
		{"1. @c1N @a5S 2... @e5S", "refused: the number 2 is out of step", ""},
		{"1. @c1N @a5S\n3. c1c2N a5a4S", same, "line 2: if the numbers count pairs of moves, number 2 is missing"},
		{"1. @c1N @a5S\n3. c1c2N a5a4S\n5. @e1N", moves + " 3. @e1N *", ""},
		{"Termination: rock\n" + moves, "refused: a rock fell", ""},
		{"1. @c1N @a5S\n1. c1c2N a5a4S", same, "line 2: the number 1 is out of order"},
		{"2026\n@c1N @a5S c1c2N a5a4S", same, ""},

		// Slips that swallow moves.
		{"1. @c1N #a5S 2. c1c2N", "refused: line 1, #a5S: “#a5S” is not a move", ""},
		{"%c1N @a5S", "refused: line 1, %c1N", ""},
		{"1. @c1N # a5S 2. c1c2N", "1. @c1N *", "line 1: “# a5S 2. c1c2N” is skipped"},
		{"1. @clN\n2. @a5S", "refused: line 1, @clN", ""},
		{"@clN\n@a5S", "refused: line 1, @clN", ""},
		{"1. oops\n2. @a5S", "refused: line 2: number 1 is missing", ""},
		{"@c1N {hm @a5S c1c2N {so} a5a4S", "refused: a5", ""},
		{"@c1N {hm @a5S c1c2N {so}", "1. @c1N {hm @a5S c1c2N (so} *", "another comment starts inside"},

		// What people put around moves.
		{"1. @c1N 0:04 @a5S 1:00\n2. c1c2N [1:02:09.5] a5a4S 12s", same, "line 1: times are skipped"},
		{"1. @c1N 4 @a5S 9 2. c1c2N 31 a5a4S 2", same, ""},
		{moves + " (2... @e5S {plan a)} 3. @e1N) *", moves + " (2... @e5S {plan a)} 3. @e1N) *", ""},
		{"I lost again :(\n" + moves + " *\nnext time :)", same, "line 1: “I lost again :(” is skipped"},
		{"[12:30] @bo look\n@ben :-((\nso close\n" + moves, "refused: line 2, @ben", ""},
		{"[12:30] @bo look, @ben too :-((\n@bo\n" + moves, same, "line 2: “@bo” is skipped"},
		{"hey @bo (so sad\n" + moves, same, "line 1: “hey @bo (so sad” is skipped"},
		{"1. @c1N (0:04) @a5S 3 sec 2. c1c2N (1:09) a5a4S", same, "line 1: times are skipped"},
		{"The rules of the club were kept, and Ada hit the walls\n" + moves, same, "is skipped"},

		// Rules under another label.
		{"[Variant \"walls\"]\n" + moves, "refused: line 1: no tag is called Variant; its value belongs in a Rules tag", ""},
		{"[Variante \"une seule sortie\"]\n" + moves, "refused: belongs in a Rules tag", ""},
		{"[Modalità ‹crosses›]\n@a1N", "refused: belongs in a Rules tag", ""},
		{"[Event \"Walls\"]\n[Site \"Crosses\"]\n" + moves, same, ""},
		{"Event: Walls\n" + moves, same, "is skipped"},
		{"[Variant \"Standard\"]\n" + moves, same, ""},
		{"[Variant \"walls\"]\n[Rules \"walls\"]\n" + moves, same, ""},
		{"Règles : « walls »\n" + moves, "refused: line 1: “Règles : « walls »” would change the game; put it in a Rules tag", ""},
		{"Rules walls\n" + moves, "refused: Rules tag", ""},
		{"# mode: walls\n" + moves, "refused: Rules tag", ""},
		{"{Rules: walls}\n" + moves, "refused: Rules tag", ""},
		{"{Walls: a study}\n" + moves, "{Walls: a study} " + same, ""},
		{"**Rules**: walls\n" + moves, "refused: Rules tag", ""},
		{"blocked: b2, d2\n" + moves, "refused: Rules tag", ""},
		{"Modo: Muri\n" + moves, "refused: Rules tag", ""},
		{"Jeu en boîte\n" + moves, "refused: Rules tag", ""},
		{"[Rules \"walls\"]\nMurs\n" + moves, same, "is skipped"},
		{"Правила: стены\n" + moves, "refused: Rules tag", ""},
		{"(walls)\n" + moves, "refused: Rules tag", ""},
		{"We played with oneExit tonight\n" + moves, "refused: Rules tag", ""},
		{moves + " *\nRegole: `entryPush`", "refused: line 2", ""},
		{"Rules: oneExit\nThe oneExit final\n" + moves, same, "is skipped"},
		{moves + " // variante : 2... a5@", same, "is skipped"},
		{"From ...../...../..o../...../..... e\n" + moves, "refused: Position tag", ""},

		// A second game.
		{"1. @b5S @e1N *\n\n1. @d5S @a1N *\n", "refused: line 3: a second game", ""},
		{"@b5S @e1N *\n@d5S @a1N", "refused: line 2: a second game", ""},
		{"@c1N @a5S\n\n1. @d5S @a1N", "refused: line 3: a second game", ""},
		{moves + "\n[Elephants \"Cy\"]\n@d5S @a1N", "refused: line 2: a second game", ""},
		{moves + "\n[Elephants \"Cy\"]", same, ""},
		{moves + "\n\n1. @d5S @a1N", "refused: line 3: a second game", ""},
	})
}

// damage drops, doubles or mistypes one character of a text, or drops one word or line.
func damage(random *rand.Rand, text string) string {
	const keys = "#%;/@(){}[]*:.,-!\"x1l0 \n"
	at, key := random.IntN(len(text)), string(keys[random.IntN(len(keys))])
	switch random.IntN(5) {
	case 0:
		return text[:at] + text[at+1:]
	case 1:
		return text[:at] + key + text[at:]
	case 2:
		return text[:at] + key + text[at+1:]
	}
	separator := []string{" ", "\n"}[random.IntN(2)]
	parts := strings.Split(text, separator)
	at = random.IntN(len(parts))
	return strings.Join(slices.Delete(parts, at, at+1), separator)
}

// spells reports whether a text holds these moves and no others, whatever stands between them.
func spells(text string, moves []game.Move) bool {
	var written []game.Move
	for _, word := range strings.FieldsFunc(text, func(c rune) bool { return !strings.ContainsRune("@abcdeNESWx12345", c) }) {
		for _, form := range []string{word, strings.TrimLeft(word, "12345")} {
			if m, err := game.ParseMove(form); err == nil {
				written = append(written, m)
				break
			}
		}
	}
	return slices.Equal(written, moves)
}

func TestOneDamageGivesTheSameGameANoteOrARefusal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	for range *damagedGames {
		good := randomRecord(random, game.Rules{}, game.Start(), 0)
		good.Comments = map[int]string{3: "hm", 6: "so"}
		text := strings.NewReplacer(" 3.", "\n3.", " 5.", "\n5.").Replace(good.String())
		for range 100 {
			damaged := damage(random, text)
			got, notes, err := game.ReadRecordWithNotes(strings.NewReader(damaged))
			switch {
			case err != nil && !strings.Contains(err.Error(), "line "):
				t.Errorf("%s\nis refused without a line: %v", damaged, err)
			case err != nil, slices.Equal(got.Moves, good.Moves), spells(damaged, got.Moves):
			case len(notes) == 0 || len(got.Moves) >= len(good.Moves):
				t.Errorf("%s\nis misread as\n%s%v", damaged, got, notes)
			}
		}
	}
}
