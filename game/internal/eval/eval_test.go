package eval

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/sample"
)

func core(r game.Rules) board.Rules {
	return board.Rules{Blocked: board.Set(r.Blocked), BlockedPlies: r.BlockedPlies, OneExit: r.OneExit, EntryPush: r.EntryPush}
}

func canWin(r game.Rules, p game.Position) bool {
	for _, push := range r.Pushes(p) {
		if push.Outcome.Over && push.Outcome.Winner == p.Turn() {
			return true
		}
	}
	return false
}

// The search and the prover take these two flags on trust.
func TestVerdictsKnowWhoCanWinAtOnce(t *testing.T) {
	wins := 0
	for r, p := range sample.Games(30_000) {
		judge, state := Tuned().Judge(core(r)), board.State(p)
		v := judge.Verdict(&state)
		if v.Wins != canWin(r, p) || v.Threatened != canWin(r, p.WithTurn(p.Turn().Other())) {
			t.Fatalf("%v under %q: %+v", p, r, v)
		}
		if v.Wins {
			wins++
		}
	}
	if wins < 1000 {
		t.Errorf("only %d of the positions are wins", wins)
	}
}

func TestASheetJudgesAsPlayingTheMoveDoes(t *testing.T) {
	for r, p := range sample.Games(3000) {
		rules, state := core(r), board.State(p)
		judge := Tuned().Judge(rules)
		var sheet Sheet
		judge.Open(&sheet, &state)
		threat := judge.ThreatLine(&state)
		for _, m := range state.AppendQuiet(nil, &rules) {
			next := state
			next.Play(&rules, m)
			want := judge.Verdict(&next)
			if got := judge.After(&sheet, &state, m); got != want {
				t.Fatalf("%v under %q, %v: %+v, want %+v", p, r, game.Move(m), got, want)
			}
			if threat != 0 && !threat.Has(m.From()) && !threat.Has(m.To()) && !want.Wins {
				t.Fatalf("%v under %q: %v parries a threat from afar", p, r, game.Move(m))
			}
		}
	}
}

func randomWeights() *Weights {
	w, random := new(Weights), rand.New(rand.NewPCG(1, 2))
	for i := range Features {
		w.Shared[i], w.EntryPush[i] = float32(random.IntN(41)-20)/Scale, float32(random.IntN(41)-20)/Scale
	}
	return w
}

func TestTablesScoreWhatTuningAddsUp(t *testing.T) {
	weights, lister := randomWeights(), new(Lister)
	model := NewModel(weights)
	for r, p := range sample.Games(2000) {
		rules, state := core(r), board.State(p)
		var want float32
		for _, feature := range lister.Append(nil, &state, &rules) {
			if want += weights.Shared[feature]; r.EntryPush {
				want += weights.EntryPush[feature]
			}
		}
		judge := model.Judge(rules)
		if got := judge.Verdict(&state).Score; math.Abs(float64(got)-float64(want*Scale)) > 0.5 {
			t.Fatalf("%v under %q: %d, want %v", p, r, got, want*Scale)
		}
	}
}

func TestScoresHaveTheSymmetriesOfTheGame(t *testing.T) {
	judge := Tuned().Judge(board.Rules{})
	for _, p := range sample.Games(2000) {
		// The image is turned a quarter clockwise, with the sides swapped.
		var image board.State
		for c := range game.CellCount {
			if cell, piece := 5*(4-c.File())+c.Rank(), p.At(c); piece == game.Rock {
				image.PutRock(cell)
			} else if piece.IsAnimal() {
				image.PutAnimal(cell, int(piece.Side().Other()), int(piece.Facing()+1)%4)
			}
		}
		image.SetTurn(int(p.Turn().Other()))
		state := board.State(p)
		if exits(&state) == 0 && judge.Verdict(&state) != judge.Verdict(&image) {
			t.Fatalf("%v and %v differ", p, game.Position(image))
		}
	}
}

func TestWeightsAreWrittenAndReadBack(t *testing.T) {
	var file bytes.Buffer
	want := randomWeights()
	if err := want.Write(&file); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{"", "weights", file.String()[:file.Len()/2]} {
		if _, err := ReadWeights(strings.NewReader(bad)); err == nil {
			t.Errorf("%.10q is taken for weights", bad)
		}
	}
	if got, err := ReadWeights(&file); err != nil || *got != *want {
		t.Errorf("the weights changed: %v", err)
	}
}
