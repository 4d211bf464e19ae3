package board_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

// unlike is the share of two cells' pixels whose greys are far apart.
func unlike(screen image.Image, a, b browser.Point) float64 {
	const half, far = 26, 48
	scale := screen.Bounds().Dx() / browser.Phone.Width
	grey := func(centre browser.Point, x, y int) int {
		pixel := screen.At((int(centre.X)+x)*scale, (int(centre.Y)+y)*scale)
		return int(color.GrayModel.Convert(pixel).(color.Gray).Y)
	}
	count := 0
	for y := -half; y < half; y++ {
		for x := -half; x < half; x++ {
			if gap := grey(a, x, y) - grey(b, x, y); gap > far || gap < -far {
				count++
			}
		}
	}
	return float64(count) / (4 * half * half)
}

func TestSideAndFacingShowInGreyOnAPhone(t *testing.T) {
	// a5 and e5 hold the same piece, to show how alike two like pieces are.
	s := sit(t, browser.Phone, from("NESWN/...../..o../...../nesw."))
	s.ada.See(board.Ready)
	s.ada.WaitFor(`performance.getEntriesByType("resource").filter(r => /(elephant|rhino|board)\.svg/.test(r.name)).length === 3`)
	cells := strings.Fields("a5 b5 c5 d5 a1 b1 c1 d1")
	centres := map[string]browser.Point{"e5": s.ada.Centre(board.Cell("e5"))}
	for _, cell := range cells {
		centres[cell] = s.ada.Centre(board.Cell(cell))
	}
	screen := client.Must(png.Decode(bytes.NewReader(s.ada.Picture())))(t)

	alike := unlike(screen, centres["a5"], centres["e5"])
	for i, a := range cells {
		for _, b := range cells[:i] {
			if got := unlike(screen, centres[a], centres[b]); got < alike+0.12 {
				t.Errorf("%s and %s differ in %.0f%% of their pixels, and two like pieces in %.0f%%", a, b, 100*got, 100*alike)
			}
		}
	}
}
