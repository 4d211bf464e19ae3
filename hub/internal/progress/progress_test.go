package progress

import (
	"encoding/json"
	"testing"
	"time"

	"siam/game/engine"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func (p *Progress) note(kind string, puzzles ...int) {
	for _, number := range puzzles {
		p.merge(p.change(Note{Type: kind, Task: Puzzle(number)}, noon))
	}
}

func TestAMissedPuzzleComesBackUntilItIsSolvedWithoutHelp(t *testing.T) {
	var p Progress
	p.note("helped", 1)
	p.note("solved", 1, 1) // seeing the answer and solving again is still help
	if !p.HasHelp(Puzzle(1), noon) || p.NextPuzzle(1, noon) != 2 || p.NextPuzzle(0, noon.Add(25*time.Hour)) != 1 {
		t.Fatalf("just after the miss: %+v", p)
	}
	p.note("solved", 2, 3, 4)
	if next, skipped := p.NextPuzzle(4, noon), p.NextPuzzle(5, noon); next != 1 || skipped != 6 {
		t.Fatalf("three puzzles later comes %d, or %d after a skip", next, skipped)
	}
	rating := p.Rating()
	p.note("solved", 1)
	if p.HasHelp(Puzzle(1), noon) || p.Due(Puzzle(1), noon.Add(99*time.Hour)) || p.Rating() != rating {
		t.Errorf("once it is solved cleanly: %+v", p)
	}
}

func TestAPuzzleThatWasGivenUpComesBackAsANewTry(t *testing.T) {
	var p Progress
	p.note("helped", 1, 2)
	p.note("solved", 3, 4, 5)
	rating := p.Rating()
	p.note("helped", 2)
	p.note("solved", 1, 2)
	if p.HasHelp(Puzzle(1), noon) || p.Due(Puzzle(1), noon.Add(99*time.Hour)) || p.Rating() != rating {
		t.Errorf("solved with no new help: %+v, and the rating goes from %d to %d", p.Tasks[Puzzle(1)], rating, p.Rating())
	}
	if !p.HasHelp(Puzzle(2), noon) {
		t.Errorf("solved after another hint: %+v", p.Tasks[Puzzle(2)])
	}
}

func TestPuzzlesGetLongerWithSuccessAndShorterWithMisses(t *testing.T) {
	var p Progress
	next := func() engine.Puzzle { return engine.Puzzles()[p.NextPuzzle(0, noon)-1] }
	if next().WinIn != 2 {
		t.Fatalf("the first puzzle is %+v", next())
	}
	for range 25 {
		p.note("solved", next().Number)
	}
	if next().WinIn != 4 {
		t.Fatalf("at %d, the next is a win in %d", p.Rating(), next().WinIn)
	}
	high := p.Rating()
	p.note("helped", next().Number)
	if p.Rating() >= high {
		t.Errorf("a slip leaves %d at %d", high, p.Rating())
	}
}

func TestARetriedGameStaysSoAfterManyLaterOnes(t *testing.T) {
	var p Progress
	for began := int64(1); began <= 2*keptRetries; began++ {
		if p.HasRetried(began) {
			t.Fatalf("game %d counts before it is opened", began)
		}
		if p.merge(p.change(Note{Type: "retried", Game: began}, noon)); !p.HasRetried(1) {
			t.Fatalf("the first game is forgotten after %d", began)
		}
	}
}

func TestProgressStaysSmallWhateverIsNoted(t *testing.T) {
	var p Progress
	for task := range tasks() {
		for _, n := range []Note{{Type: "helped", Task: task}, {Type: "solved", Task: task}, {Type: "retried", Game: p.latest()}, {Type: "carried", Puzzles: []int{-1, len(p.Tasks) + 1000}}} {
			p.merge(p.change(n, noon))
		}
	}
	if text, err := json.Marshal(p); err != nil || len(text) > 35_000 {
		t.Errorf("it takes %d bytes, %v", len(text), err)
	}
}

func TestNotesThatNameNothingAreRefused(t *testing.T) {
	for _, notes := range [][]Note{{{Type: "beaten"}}, {{Type: "solved", Task: "puzzle/0"}}, {{Type: "helped", Task: "win/99"}}, {{Type: "step", Step: -1}}, make([]Note, MaxNotes+1)} {
		if Check(notes) == nil {
			t.Errorf("%+v is taken", notes[0])
		}
	}
}
