package wire

import (
	"testing"

	"siam/game"
)

func TestAMoveSaysWhatChangedWithAnyClock(t *testing.T) {
	from, _ := game.ParsePosition("...../...../.Eo../...../..... e")
	move, _ := game.ParseMove("b3x")
	to, _, _ := game.Rules{}.Play(from, move)
	const start = `{"type":"moved","v":7,"ply":0,"move":"b3x","cells":{"b3":".","c3":"E","d3":"o"},"turn":"r"`
	for _, clock := range []*Clock{nil, {}, {E: 1, R: 2, Running: new(game.Rhinos)}, {Running: new(game.Rhinos), FirstMoveMs: 3}, {Held: true}} {
		want := start + "}"
		if clock != nil {
			want = start + `,"clock":` + string(Encode(clock)) + "}"
		}
		if got := string(Encode(Moved{7, move, from, to, clock})); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
