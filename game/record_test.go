package game_test

import (
	"encoding/binary"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"siam/game"
)

// In the sample game an elephant walks the rock on d3 off the south edge.
const (
	sampleMoves = "1. @d5S @a1N 2. d5d4S a1E 3. d4x a1@ 4. d3x @a2E 5. d2x"
	sampleEnd   = "...../...../.oo../e..../...S. r - 9"
)

// finalPosition is the last position of a record, or the fault that refuses it.
func finalPosition(text string) string {
	record, err := game.ReadRecord(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	positions, _, err := record.Positions()
	if err != nil {
		return "read, but not playable: " + err.Error()
	}
	return positions[len(positions)-1].String()
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestRecordsAsPeopleWriteThem(t *testing.T) {
	tagged := "[Elephants \"Zoé\"]\n[Result \"1-0\"]\n\n" + strings.ReplaceAll(sampleMoves, " 3.", "\n3.") + " 1-0\n"
	bare := strings.Fields("@d5S @a1N d5d4S a1E d4x a1@ d3x @a2E d2x")
	for kind, text := range map[string]string{
		"clean":                tagged,
		"Windows line ends":    "\ufeff" + strings.ReplaceAll(tagged, "\n", "\r\n") + "\x1a",
		"old Mac line ends":    strings.ReplaceAll(tagged, "\n", "\r"),
		"UTF-16":               inUTF16("\ufeff"+tagged, binary.LittleEndian),
		"UTF-16, big end":      inUTF16("\ufeff"+tagged, binary.BigEndian),
		"UTF-16, no mark":      inUTF16(tagged, binary.LittleEndian),
		"Windows-1252":         "[Elephants \x93Zo\xe9\x94]\n" + strings.ReplaceAll(sampleMoves, " ", "\xa0") + " 1\x960",
		"odd spaces":           strings.ReplaceAll(tagged, " ", "\u202f\u200b\t"),
		"capitals":             strings.ToUpper(tagged),
		"commas":               strings.Join(bare, ","),
		"semicolons":           strings.Join(bare, "; ") + ";",
		"bullets":              "* " + strings.Join(bare, "\n* "),
		"quoted cells":         `"` + strings.Join(bare, `","`) + `"`,
		"a list in brackets":   "[" + strings.Join(bare, ", ") + "]",
		"a spreadsheet":        "No;Elephants;Rhinos\n1;@d5S;@a1N\n2;d5d4S;a1E\n;;\n3;d4x;a1@\n4;d3x;@a2E\n5;d2x;\n",
		"a Markdown table":     "| # | E | R |\n|---|---|---|\n| 1 | `@d5S` | @a1N |\n| 2 | d5d4S | a1E |\n| 3 | d4x | a1@ |\n| 4 | d3x | @a2E |\n| 5 | **d2x** | |",
		"every move numbered":  "1) @d5S 2) @a1N 3) d5d4S 4) a1E 5) d4x 6) a1@ 7) d3x 8) @a2E 9) d2x",
		"numbers for rhinos":   "1.@d5S 1...@a1N 2.d5d4S 2… a1E 3.d4x 3. ... a1@ 4.d3x @a2E 5.d2x",
		"labels":               "Move 1: Ada: @d5S, Bo: @a1N\nElephants: d5d4S\nRhinos: a1E\nd4x a1@ d3x @a2E d2x",
		"moves in parts":       "@ d5 S @a1-N d5 → d4 S a1 E d4 × a1 @ d3x @a2E d2x#",
		"full-width letters":   "＠ｄ５Ｓ " + strings.Join(bare[1:], "\u3000"),
		"title and footer":     "Round 2, table A4 (25.12.2026), ada@example.org\n\n" + sampleMoves + " 1 - 0 Ada wins\n\nSent from my phone",
		"comments":             "# notes\n1. @d5S!? $1 {over\ntwo lines} @a1N ; slow\n2. d5d4S (2. d5x (why not)) a1E // hm\n" + strings.Join(bare[4:], " "),
		"tags without bracket": "Elephants: Ada\nRules: oneExit = false\nResult: 1:0\n" + sampleMoves,
		"tags on one line":     "[elephants 'Ada'][ RHINOS Bo ] [Rules \"standard\"] " + sampleMoves + " [Result \"1-0\"]",
		"dots autocorrected":   "[Position “…../…../.ooo./…../….. e – 0”]\n" + sampleMoves,
	} {
		if got := finalPosition(text); got != sampleEnd {
			t.Errorf("%s: %s", kind, got)
		}
	}
}

func TestRecordFaults(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "there is no game here",
		"Dear Bo,\nsee you soon":            "there is no game here",
		"{\\rtf1 1. @d5S}":                  "this is not a text file",
		"1. @d5S\r\n@a1N\r\n2. d5S":         "line 3, d5S: the elephant already faces south",
		"@d7S @a1N":                         "line 1, @d7S: there is no cell d7",
		"Title\n@d5":                        "line 2, @d5: “@d5” lacks a facing",
		"@d5S @a1N d5-d9S":                  "line 1, d5-d9S: there is no cell d9",
		"@d5S\noops\n@a1N":                  "line 2, oops: “oops” is not a move",
		"1. @d5S @a1N 2. @a2N 3. @a3N @a4N": "line 1, @a3N: the number 3 is out of step",
		sampleMoves + " a2N":                "line 1, a2N: the game is over",
		"@d5S 0-1 @a1N":                     "line 1, @a1N: the game is over",
		sampleMoves + "\n" + sampleMoves:    "line 2, @d5S: a second game starts here",
		"[Date \"a\"]\n@d5S *\n[Date \"b\"]\n@d5S":       "line 3: a second game starts here",
		sampleMoves + " ½-½":                             "the moves give 1-0, not 1/2-1/2",
		"[Result \"0-1\"]\n" + sampleMoves:               "line 1: the moves give 1-0, not 0-1",
		"[Result \"0-1\"]\n@d5S 1-0":                     "line 1: the result is given as both 1-0 and 0-1",
		"[Result \"Ada\"]":                               "line 1: a result is 1-0",
		"\n[Rules \"noExit\"]":                           "line 2: no rule is called noExit",
		"[Rule \"oneExit\"]":                             "line 1: no tag is called Rule",
		"[Rules \"oneExit\"]\n[Rules \"walls\"]":         "line 2: the Rules tag on line 1 says something else",
		"[Rules \"blocked=c3\"]":                         "line 1: c3 cannot be blocked",
		"[Elephants \"Ada\"\n@d5S":                       "line 1: a tag looks like",
		"@d5S\n{hm @a1N\nd5d4S":                          "line 2: the comment that starts with { is never closed",
		"[Position \"...../...../...../...../..... e\"]": "line 1: a game needs one to three rocks",
		strings.Repeat("@a1N @e5S a1@ e5@\n", 501):       "line 501, @a1N: a record may hold at most 2000 moves",
		strings.Repeat(" ", game.MaxRecordBytes+1):       "a record may be at most 256 KiB",
	} {
		if got := finalPosition(text); !strings.Contains(got, want) {
			t.Errorf("%.60q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRecordIsWrittenAndReadBack(t *testing.T) {
	record := game.Record{
		Elephants: `Ada "the rock"] \`,
		Rhinos:    "“Bo”] {x} ; 😀",
		Date:      "2026-12-25",
		Tags:      map[string]string{"Event": "Club night"},
		Rules:     rules(t, "oneExit crosses"),
		Start:     position(t, "...../...../..o../...../..... r - 3"),
		Moves:     []game.Move{move(t, "@a1N"), move(t, "@c1N"), move(t, "a1@")},
		Comments:  map[int]string{0: "a handicap", 2: "now open"},
		Result:    game.Drawn,
	}
	const want = `[Elephants "Ada \"the rock\"] \\"]
[Rhinos "“Bo”] {x} ; 😀"]
[Date "2026-12-25"]
[Event "Club night"]
[Rules "oneExit blocked=c1,c5 blockedPlies=4"]
[Position "...../...../..o../...../..... r - 3"]
[Result "1/2-1/2"]

{a handicap} 2... @a1N 3. @c1N {now open} a1@ 1/2-1/2
`
	if got := record.String(); got != want {
		t.Errorf("written as\n%s", got)
	}
	if got, err := game.ReadRecord(strings.NewReader(want)); err != nil || !reflect.DeepEqual(got, record) {
		t.Errorf("read back as %+v, %v", got, err)
	}
}

func TestNamesSurviveOldEncodings(t *testing.T) {
	for _, text := range []string{"[Elephants \x93Zo\xe9 \x8c\x94]", inUTF16("[Elephants « Zoé Œ »]", binary.BigEndian)} {
		if record, err := game.ReadRecord(strings.NewReader(text)); err != nil || record.Elephants != "Zoé Œ" {
			t.Errorf("%q: %q, %v", text, record.Elephants, err)
		}
	}
}

func TestPositionsNamesTheIllegalMove(t *testing.T) {
	_, _, err := game.Record{Moves: []game.Move{move(t, "@a1N"), move(t, "@a1N")}}.Positions()
	if err == nil || err.Error() != "ply 2, @a1N: a1 is not empty" {
		t.Errorf("got %v", err)
	}
}

func FuzzReadRecord(f *testing.F) {
	f.Add("[Elephants \"A\\\"\"]\n[Rules \"boxed\"]\n{x} " + sampleMoves + " 1-0")
	f.Add("Title\n[Position \"E..../...../..o../...../..... r e 7\"]\n4... @a1N; a5-b5 N (b2x) ½-½")
	f.Add("sad :(\n1. @b1N 0:04 ({or} 1. @c1N {a)} (1. @d1N) @a5S (1... c1x junk)) 1... @e5S (hm {) *")
	f.Add(inUTF16("\ufeff"+sampleMoves, binary.LittleEndian))
	f.Fuzz(func(t *testing.T, text string) {
		record, err := game.ReadRecord(strings.NewReader(text))
		if err != nil {
			if fault := new(game.Fault); !errors.As(err, &fault) {
				t.Fatalf("%v is no Fault", err)
			}
			return
		}
		again, err := game.ReadRecord(strings.NewReader(record.String()))
		if err != nil || again.String() != record.String() {
			t.Fatalf("%s\nis read back as\n%s\n%v", record, again, err)
		}
	})
}

// BenchmarkReadRecord reads the worst files that fit the size limit.
func BenchmarkReadRecord(b *testing.B) {
	for name, unit := range map[string]string{"semicolons": ";", "words": "a ", "tags": "[a b]", "quotes": "[a 'b]", "comments": "{a}", "brackets": "[a1x", "variations": "(a1x)", "frowns": ":("} {
		text := strings.Repeat(unit, game.MaxRecordBytes/len(unit))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				finalPosition(text)
			}
		})
	}
}
