//go:build shared

package game_test

import (
	"maps"
	"strings"
	"testing"

	"siam/game"
	"siam/game/internal/testset"
)

func TestMovesAgreeWithTheTestSet(t *testing.T) {
	type line struct {
		Rules    game.Rules
		Position game.Position
		Moves    []struct{ Move, Position, Winner string }
	}
	for _, c := range testset.Read[line](t, "moves.jsonl") {
		want, got := map[string]string{}, map[string]string{}
		for _, m := range c.Moves {
			want[m.Move] = m.Position + m.Winner
		}
		moves := c.Rules.AppendMoves(nil, c.Position)
		for _, m := range moves {
			next, outcome, err := c.Rules.Play(c.Position, m)
			if err != nil {
				t.Fatalf("%v, %v: %v", c.Position, m, err)
			}
			got[m.String()] = next.String()
			if outcome.Over {
				got[m.String()] += outcome.Winner.String()
			}
		}
		if len(moves) != len(c.Moves) || !maps.Equal(got, want) {
			t.Errorf("%v under %q:\n got %v\nwant %v", c.Position, c.Rules, got, want)
		}
	}
}

func TestPerftAgreesWithTheTestSet(t *testing.T) {
	type line struct {
		Rules    game.Rules
		Position game.Position
		Perft    []uint64
	}
	for _, c := range testset.Read[line](t, "perft.jsonl") {
		for i, want := range c.Perft {
			if got := c.Rules.Perft(c.Position, i+1); got != want {
				t.Errorf("%v under %q, depth %d: %d, want %d", c.Position, c.Rules, i+1, got, want)
			}
		}
	}
}

func TestRecordsAgreeWithTheTestSet(t *testing.T) {
	type line struct{ Kind, Text, Position, Fault string }
	for _, c := range testset.Read[line](t, "records.jsonl") {
		got := finalPosition(c.Text)
		if c.Fault == "" && got != c.Position || !strings.Contains(got, c.Fault) {
			t.Errorf("%s: got %q, want %q", c.Kind, got, c.Position+c.Fault)
		}
	}
}
