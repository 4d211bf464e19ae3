package game_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"siam/game"
)

func must[T any](t testing.TB, parse func(string) (T, error), text string) T {
	t.Helper()
	value, err := parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return value
}

func position(t testing.TB, text string) game.Position { return must(t, game.ParsePosition, text) }
func move(t testing.TB, text string) game.Move         { return must(t, game.ParseMove, text) }
func rules(t testing.TB, text string) game.Rules       { return must(t, game.ParseRules, text) }

// reading is what a parser makes of a text: the value as it is written, or "!" and the fault's code.
func reading[T interface{ String() string }](value T, err error) string {
	if fault := new(game.Fault); errors.As(err, &fault) {
		return "!" + fault.Code
	} else if err != nil {
		return err.Error()
	}
	return value.String()
}

func checkReadings[T interface{ String() string }](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := reading(parse(text)); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestParseMove(t *testing.T) {
	checkReadings(t, game.ParseMove, map[string]string{
		"@A1n": "@a1N", "D1E1n": "d1e1N", "a1e": "a1E", "a1@": "a1@", "A1X": "a1x", "@a3eX": "@a3Ex",
		"@b2E": "@b2E", "a1c3N": "a1c3N", "b2@": "b2@",
		"@a6N": "!no_cell", "a1f1N": "!no_cell", "a10x": "!no_cell",
		"@a1": "!no_facing", "a1a2": "!no_facing", "@a3x": "!no_facing",
		"": "!bad_move", "a1Nx": "!bad_move", "@a1@": "!bad_move", "a1a2x": "!bad_move", " a1x": "!bad_move", "a1x\n": "!bad_move",
	})
}

func TestParsePosition(t *testing.T) {
	const ranks = "N...w/...../.ooo./...../E...s"
	checkReadings(t, game.ParsePosition, map[string]string{
		ranks + " r":                      ranks + " r - 0",
		ranks + " e er":                   ranks + " e er 0",
		" " + ranks + "\te  r 12\n":       ranks + " e r 12",
		ranks:                             "!position_fields",
		ranks + " x":                      "!bad_side",
		ranks + " e x":                    "!position_withdrawn",
		ranks + " e - -1":                 "!position_ply",
		ranks + " e - 99999999999":        "!position_ply",
		"...../.ooo./..... e":             "!position_ranks",
		"...../..../.ooo./...../..... e":  "!position_rank",
		"...../..é../.ooo./...../..... e": "!position_letter",
		"...../..o../.ooo./...../..... e": "!position_rocks",
		"nnnnn/..s../.ooo./...../..... e": "!position_animals",
	})
}

func TestParseRules(t *testing.T) {
	checkReadings(t, game.ParseRules, map[string]string{
		"":                                   "",
		"ENTRYPUSH, oneexit":                 "oneExit entryPush",
		"blocked = C5, c1; blockedPlies = 4": "blocked=c1,c5 blockedPlies=4",
		"boxed":                              "entryPush blocked=c1,c5 blockedPlies=4",
		"walls oneExit":                      "oneExit blocked=b2,d2,b4,d4",
		"twoExits":                           "!unknown_rule",
		"c1":                                 "!unknown_rule",
		"oneExit=2":                          "!rule_switch",
		"blocked":                            "!blocked_list",
		"blocked=c1,c9":                      "!no_cell",
		"blocked=a1,a2,a3,a4,a5,b1,b2":       "!blocked_count",
		"blockedPlies=-1":                    "!blocked_plies",
	})
}

func rulesFromJSON(text string) (r game.Rules, err error) {
	err = json.Unmarshal([]byte(text), &r)
	return r, err
}

func TestRulesJSON(t *testing.T) {
	const all = `{"blocked":["c1","c5"],"blockedPlies":4,"oneExit":true,"entryPush":true}`
	checkReadings(t, rulesFromJSON, map[string]string{
		`{}`: "", `null`: "", `{"blocked":null,"oneExit":false}`: "",
		all:                    "oneExit entryPush blocked=c1,c5 blockedPlies=4",
		`[]`:                   "!rules_object",
		`{"twoExits":true}`:    "!unknown_rule",
		`{"oneExit":"yes"}`:    "!rule_switch",
		`{"blocked":"c1"}`:     "!blocked_list",
		`{"blocked":["z9"]}`:   "!no_cell",
		`{"blockedPlies":-2}`:  "!blocked_plies",
		`{"blockedPlies":1.5}`: "!blocked_plies",
		`{"blocked":["a1","a2","a3","a4","a5","b1","b2"]}`: "!blocked_count",
	})
	for _, text := range []string{`{}`, all} {
		if got, err := json.Marshal(must(t, rulesFromJSON, text)); err != nil || string(got) != text {
			t.Errorf("%s is written as %s, %v", text, got, err)
		}
	}
}

func TestFaultsQuoteLittleAndOnlyPrintableInput(t *testing.T) {
	_, err := game.ParseMove("\x1b[2J" + strings.Repeat("x", 9000))
	if text := err.Error(); len(text) > 150 || strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}

// fuzzParser holds a parser to its writer: what it accepts is written and read back the same.
func fuzzParser[T interface {
	comparable
	String() string
}](f *testing.F, parse, parseBack func(string) (T, error), seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := parse(text)
		if err != nil {
			return
		}
		if again, err := parseBack(value.String()); err != nil || again != value {
			t.Fatalf("%q reads as %v, and that as %v, %v", text, value, again, err)
		}
	})
}

func FuzzParseMove(f *testing.F) {
	fuzzParser(f, game.ParseMove, game.ParseMove, "@a1N", "a1a2E", "a1S", "a1@", "a1x", "@a3Ex")
}

func FuzzParsePosition(f *testing.F) {
	fuzzParser(f, game.ParsePosition, game.ParsePosition, game.Start().String(), "NESWn/esw../o..../...../..... r er 12")
}

func FuzzParseRules(f *testing.F) {
	fuzzParser(f, game.ParseRules, game.ParseRules, "oneExit entryPush blocked=c1,c5 blockedPlies=4", "walls")
}

func FuzzRulesJSON(f *testing.F) {
	fuzzParser(f, rulesFromJSON, game.ParseRules, `{"blocked":["c1"],"blockedPlies":4,"oneExit":true}`)
}
