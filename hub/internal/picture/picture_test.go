package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"siam/game"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decoded(file []byte, err error) image.Image {
	return must(png.Decode(bytes.NewReader(must(file, err))))
}

func sceneOf(position string) Scene { return Scene{Position: must(game.ParsePosition(position))} }

// changedCells lists the cells whose middles differ between two previews.
func changedCells(a, b image.Image) (cells []string) {
	for c := range game.CellCount {
		area, same := must(loadSprites()).cellArea(c).Inset(4), true
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				same = same && a.At(x, y) == b.At(x, y)
			}
		}
		if !same {
			cells = append(cells, c.String())
		}
	}
	return cells
}

func TestAPreviewShowsEachThingOnItsCell(t *testing.T) {
	const before = "...../...../.ooo./...../.N... r - 1"
	plain := sceneOf(before)
	walled, lapsed, moved := plain, plain, plain
	walled.Rules = must(game.ParseRules("blocked=a5,d2"))
	lapsed.Rules = must(game.ParseRules("blocked=a5,d2 blockedPlies=1"))
	moved.Last = must(game.ParseMove("a1b1N"))
	base := decoded(Preview(plain))
	for name, c := range map[string]struct {
		scene Scene
		want  []string
	}{
		"another facing":     {sceneOf("...../...../.ooo./...../.E... r - 1"), []string{"b1"}},
		"another side":       {sceneOf("...../...../.ooo./...../.n... r - 1"), []string{"b1"}},
		"a rock elsewhere":   {sceneOf("....o/...../.oo../...../.N... r - 1"), []string{"d3", "e5"}},
		"blocked cells":      {walled, []string{"d2", "a5"}},
		"a block that is up": {lapsed, nil},
		"the last move":      {moved, []string{"a1", "b1"}},
	} {
		if got := changedCells(base, decoded(Preview(c.scene))); !slices.Equal(got, c.want) {
			t.Errorf("%s changes %v, want %v", name, got, c.want)
		}
	}
}

func TestAnAnimalPointsTheWayItFaces(t *testing.T) {
	const size = 100
	// Only the tip of its base reaches this near the edge.
	tips := map[game.Facing]image.Point{game.North: {50, 2}, game.East: {97, 50}, game.South: {50, 97}, game.West: {2, 50}}
	for _, name := range []string{"elephant", "rhino"} {
		for facing := range tips {
			sprite := must(rasterise(name, size, facing))
			for way, tip := range tips {
				if drawn := sprite.RGBAAt(tip.X, tip.Y).A > 127; drawn != (way == facing) {
					t.Errorf("the %s facing %v has a tip toward %v: %v", name, facing, way, drawn)
				}
			}
		}
	}
}

func TestOnlyTheFullIconFillsItsCorners(t *testing.T) {
	round, full := decoded(Icon(64)), decoded(FullIcon(64))
	if _, _, _, alpha := round.At(0, 0).RGBA(); alpha != 0 {
		t.Errorf("the icon's corner has alpha %d", alpha)
	}
	// The second is the logo's own background, which must not show as a square.
	for _, at := range []image.Point{{0, 0}, {32, 10}} {
		if got := color.RGBAModel.Convert(full.At(at.X, at.Y)); got != jade {
			t.Errorf("the full icon is %v at %v, want %v", got, at, jade)
		}
	}
}

func TestTheGalleryKeepsItsLatestAndWaitsNoLongerThanAsked(t *testing.T) {
	nth := func(n int) Scene { return sceneOf(fmt.Sprint("...../...../.ooo./...../..... e - ", n)) }
	gallery := NewGallery()
	for n := range gallerySize {
		gallery.files[nth(n)], gallery.order = []byte("kept"), append(gallery.order, nth(n))
	}
	drawn := must(gallery.Draw(t.Context(), nth(gallerySize)))
	if gallery.Kept(nth(0)) != nil || !bytes.Equal(gallery.Kept(nth(gallerySize)), drawn) {
		t.Error("the newest preview did not take the place of the oldest")
	}
	if got := must(gallery.Draw(t.Context(), nth(1))); string(got) != "kept" {
		t.Error("a preview that was kept is drawn again")
	}

	gallery.easel <- struct{}{}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gallery.Draw(ctx, nth(0)); !errors.Is(err, context.Canceled) {
		t.Errorf("waiting for a busy easel gave %v", err)
	}
}

func BenchmarkPreview(b *testing.B) {
	scene := sceneOf("..s../.Eo.w/N.oo./.n.Nw/E.... e - 14")
	size := len(must(Preview(scene)))
	for b.Loop() {
		must(Preview(scene))
	}
	b.ReportMetric(float64(size), "bytes")
}
