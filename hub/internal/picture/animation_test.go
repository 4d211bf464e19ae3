package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"siam/game"
)

// longGame plays moves that end nothing, and returns the position after each number of them.
func longGame(length int) (game.Record, []game.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	record, positions := game.Record{Start: game.Start(), Result: game.Drawn}, []game.Position{game.Start()}
	for len(record.Moves) < length {
		p := positions[len(positions)-1]
		moves := record.Rules.AppendMoves(nil, p)
		move := moves[random.IntN(len(moves))]
		if next, outcome, _ := record.Rules.Play(p, move); !outcome.Over {
			record.Moves, positions = append(record.Moves, move), append(positions, next)
		}
	}
	return record, positions
}

func TestEachFrameShowsItsPosition(t *testing.T) {
	record, positions := longGame(12)
	a, err := NewAnimation(record, [2]string{"Ada", strings.Repeat("W", 40)})
	if err != nil {
		t.Fatal(err)
	}
	file, err := NewGallery().Draw(t.Context(), a)
	if err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(film.Image) != len(positions) {
		t.Fatalf("%v; want %d frames", err, len(positions))
	}
	s, _ := loadStudio()
	shown := image.NewRGBA(s.table.Rect)
	for i, frame := range film.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		want, scene := clone(s.table), Scene{Position: positions[i]}
		if i > 0 {
			scene.Last = record.Moves[i-1]
		}
		s.draw(want, scene)
		for c := range game.CellCount {
			if difference := meanDifference(shown, want, s.cellArea(c)); difference > 6 {
				t.Fatalf("frame %d differs on %s by %d", i, c, difference)
			}
		}
	}
}

// meanDifference compares the green of every other pixel.
func meanDifference(a, b *image.RGBA, area image.Rectangle) int {
	sum := 0
	for y := area.Min.Y; y < area.Max.Y; y += 2 {
		for x := area.Min.X; x < area.Max.X; x += 2 {
			d := int(a.RGBAAt(x, y).G) - int(b.RGBAAt(x, y).G)
			sum += max(d, -d)
		}
	}
	return 4 * sum / (area.Dx() * area.Dy())
}

func TestALongGameShowsItsEndWithinTheLimits(t *testing.T) {
	record, positions := longGame(1000)
	a, err := NewAnimation(record, [2]string{"Ada", "Bo"})
	if err != nil || a.start != positions[1000-MaxMoves] || !slices.Equal(a.moves[:a.count], record.Moves[1000-MaxMoves:]) {
		t.Fatalf("it starts from %s with %d moves: %v", a.start, a.count, err)
	}
	if file, err := a.render(); err != nil || len(file) > MaxBytes {
		t.Errorf("%d bytes: %v", len(file), err)
	}
}

func BenchmarkLongestAnimation(b *testing.B) {
	record, _ := longGame(MaxMoves)
	a, _ := NewAnimation(record, [2]string{"Ada", "Bo"})
	file, _ := a.render()
	for b.Loop() {
		file, _ = a.render()
	}
	b.ReportMetric(float64(len(file)), "bytes")
}
