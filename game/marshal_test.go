package game_test

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"siam/game"
)

func roundTrip[T any](t *testing.T, values ...T) {
	t.Helper()
	for _, value := range values {
		var back T
		data, err := json.Marshal(value)
		if err == nil {
			err = json.Unmarshal(data, &back)
		}
		if err != nil || !reflect.DeepEqual(back, value) {
			t.Errorf("the %T %s comes back as %v: %v", value, data, back, err)
		}
	}
}

func TestEveryValueUnmarshalsAsItMarshals(t *testing.T) {
	roundTrip(t, game.Elephants, game.Rhinos)
	roundTrip(t, game.Empty, game.Rock)
	for facing := range game.West + 1 {
		roundTrip(t, facing)
		roundTrip(t, game.Animal(game.Elephants, facing), game.Animal(game.Rhinos, facing))
	}
	for cell := range game.CellCount {
		roundTrip(t, cell)
	}
	roundTrip(t, game.Outside)
	roundTrip(t, game.Move{})
	roundTrip(t, game.Position{})
	roundTrip(t, game.Unfinished, game.ElephantsWin, game.RhinosWin, game.Drawn)
	for _, preset := range game.Presets() {
		roundTrip(t, preset.Rules)
	}

	record, err := game.ReadRecord(strings.NewReader(`[Rules "oneExit entryPush"] 1. @d5S {bold} @a1N 2. d5d4S a1E 3. d4x a1@ 4. d3x @a2E 5. d2x`))
	if err != nil {
		t.Fatal(err)
	}
	roundTrip(t, record)
	positions, _, _ := record.Positions()
	roundTrip(t, positions...)
	for _, p := range positions {
		roundTrip(t, record.Rules.AppendMoves(nil, p)...)
	}
}

func TestARefusedTextNamesItsFaultAndChangesNothing(t *testing.T) {
	for _, c := range []struct {
		into  encoding.TextUnmarshaler
		code  string
		texts []string
	}{
		{new(game.West), "bad_facing", []string{"", "NE", "north", "ſ", "0"}},
		{new(game.Rock), "position_letter", []string{"", "O", "NE", "é", "\xff"}},
		{new(game.Drawn), "record_result", []string{"", "1", "1-1", "1-0 "}},
		{new(game.Rhinos), "bad_side", []string{"", "x"}},
		{new(game.Cell(3)), "no_cell", []string{"", "@@", "f1"}},
	} {
		for _, text := range c.texts {
			value := reflect.ValueOf(c.into).Elem()
			before := value.Interface()
			fault, ok := errors.AsType[*game.Fault](c.into.UnmarshalText([]byte(text)))
			if !ok || fault.Code != c.code || value.Interface() != before {
				t.Errorf("%q makes the %T %v, with the fault %v", text, before, value, fault)
			}
		}
	}
}
