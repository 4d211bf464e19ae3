package wire

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"siam/game"
	"siam/views/text"
)

// options is the message as a client reads it.
type options struct {
	Dests           map[game.Cell][]string
	Pushes, Threats json.RawMessage
	Refused         json.RawMessage
}

type push struct {
	Move game.Move
	Why  string
}

func decoded[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		panic(fmt.Sprintf("%v in %s", err, data))
	}
	return value
}

func optionsOf(rules game.Rules, p game.Position, threats bool, lang text.Lang) options {
	return decoded[options](TurnOptions(1, rules, p, threats, lang))
}

// spelled lists the moves that a page can make of some options.
func spelled(options options, p game.Position) []string {
	var moves []string
	for from, dests := range options.Dests {
		for _, to := range dests {
			if to == "@" {
				moves = append(moves, from.String()+to)
				continue
			}
			for facing := range game.West + 1 {
				if to != from.String() {
					moves = append(moves, from.String()+to+facing.String())
				} else if facing != p.At(from).Facing() {
					moves = append(moves, to+facing.String())
				}
			}
		}
	}
	for _, push := range decoded[[]push](options.Pushes) {
		if push.Why == "" {
			moves = append(moves, push.Move.String())
		}
	}
	slices.Sort(moves)
	return moves
}

func TestOptionsSpellExactlyTheLegalMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, preset := range game.Presets() {
		rules, p := preset.Rules, game.Start()
		rules.OneExit = true
		for range 300 {
			moves := rules.AppendMoves(nil, p)
			var want []string
			for _, move := range moves {
				want = append(want, move.String())
			}
			slices.Sort(want)
			if got := spelled(optionsOf(rules, p, false, text.English), p); !slices.Equal(got, want) {
				t.Fatalf("%s under %q:\n%v, want\n%v", p, rules, got, want)
			}
			next, outcome, _ := rules.Play(p, moves[random.IntN(len(moves))])
			if p = next; outcome.Over {
				p = game.Start()
			}
		}
	}
}

func TestAPushThatGivesTheGameAwaySaysSo(t *testing.T) {
	p, _ := game.ParsePosition("...../...../..Eeo/...../..... e")
	options := optionsOf(game.Rules{}, p, true, text.English)
	want := `[{"move":"c3x","side":"e","from":"c3","facing":"E","line":[{"cell":"d3","piece":"e","weight":1},` +
		`{"cell":"e3","piece":"o","weight":0}],"strength":2,"rocks":1,"falls":"e3","winner":"r","nearest":"d3"}]`
	if got := string(options.Pushes); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if threats := decoded[[]push](options.Threats); len(threats) != 1 || threats[0].Move.String() != "d3x" {
		t.Errorf("threats: %+v", threats)
	}
}

func TestOptionsSayWhyLikelyMovesAreRefused(t *testing.T) {
	p, _ := game.ParsePosition("....s/..N../.ooo./...../N...n e e 6")
	c1, _ := game.ParseCell("c1")
	rules := game.Rules{OneExit: true, Blocked: game.CellsOf(c1)}
	want := `[{"from":"a1","to":["@"],"why":"the elephants have already used their one exit"},{"to":["c1"],"why":"c1 is blocked"},` +
		`{"from":"c4","to":["@"],"why":"an animal withdraws from the edge, and c4 is not on it"},` +
		`{"from":"@","to":["e1","e5"],"why":"in this game an animal may not enter by pushing"}]`
	if got := string(optionsOf(rules, p, false, text.English).Refused); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := optionsOf(game.Rules{EntryPush: true}, p.WithTurn(game.Rhinos), false, text.English).Refused; got != nil {
		t.Errorf("the rhinos are refused %s", got)
	}
}
