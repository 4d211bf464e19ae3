package selfplay

import (
	"math"
	"testing"

	"siam/game"
)

func TestKeptOpeningsBalanceOneAnother(t *testing.T) {
	var openings []Opening
	for _, chance := range []float64{0.54, 0.55, 0.56, 0.57, 0.42, 0.9, 0.1} {
		openings = append(openings, Opening{Chance: chance})
	}
	kept := keepEven(openings, 3)
	if len(kept) != 3 || kept[0].Chance != 0.54 || kept[1].Chance != 0.42 || kept[2].Chance != 0.55 {
		t.Errorf("kept %v", kept)
	}
}

func TestMirrorImagesHaveOneShape(t *testing.T) {
	shape := func(ranks string) [game.CellCount]byte {
		p, err := game.ParsePosition(ranks + " e")
		if err != nil {
			t.Fatal(err)
		}
		return shapeOf(p)
	}
	want := shape("...../e..../.ooo./...../.N...")
	for ranks, same := range map[string]bool{
		"...../....w/.ooo./...../...N.": true,
		".S.../...../.ooo./e..../.....": true,
		"...S./...../.ooo./....w/.....": true,
		"...../....e/.ooo./...../...N.": false,
	} {
		if (shape(ranks) == want) != same {
			t.Errorf("%s: the same shape is not %t", ranks, same)
		}
	}
}

func TestSpreadLeavesOutLuck(t *testing.T) {
	tally := func(wins, losses float64) Mean { return Mean{n: wins + losses, sum: wins, squares: wins} }
	if got := Spread([]Mean{tally(4, 6), tally(6, 4), tally(5, 5)}); got != 0 {
		t.Errorf("luck alone has a spread of %v", got)
	}
	if got := Spread([]Mean{tally(3000, 7000), tally(7000, 3000), tally(5000, 5000)}); math.Abs(got-0.2) > 0.001 {
		t.Errorf("got %v, want 0.2", got)
	}
}
