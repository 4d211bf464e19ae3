package picture

import (
	"image"
	"strings"
	"testing"
)

func TestACaptionStaysInItsMargins(t *testing.T) {
	scene := sceneOf("...../...../.ooo./...../..... e")
	scene.Caption = Caption{Title: " "}
	blank := decoded(Preview(scene))
	for _, title := range []string{"Ada invites you to Siam", strings.Repeat("W", 40) + " vous invite à Siam", strings.Repeat("Ж ", 20)} {
		scene.Caption = Caption{title, "Règles personnalisées\nÉléphants : 600 min, plus 600 s par coup ; rhinocéros : 0.25 min, plus 600 s par coup"}
		written := decoded(Preview(scene))
		var left, right image.Rectangle
		for y := range Height {
			for x := range Width {
				if pixel := image.Rect(x, y, x+1, y+1); written.At(x, y) != blank.At(x, y) && x < Width/2 {
					left = left.Union(pixel)
				} else if written.At(x, y) != blank.At(x, y) {
					right = right.Union(pixel)
				}
			}
		}
		margin := image.Rect(0, 0, boardAt.X, boardAt.Y+boardSize-mascotSize+captionGap).Inset(4)
		if left.Empty() || right.Empty() || !left.In(margin) || !right.In(margin.Add(image.Pt(Width-boardAt.X, 0))) {
			t.Errorf("%q is written over %v and %v", title, left, right)
		}
	}
}

func TestCanWrite(t *testing.T) {
	for text, want := range map[string]bool{"Zoë 🐘": true, "Zoe\u0308": true, "Ада": true, "7": true, "明子": false, "Ada 明子": false, "🐘": false, "": false} {
		if CanWrite(text) != want {
			t.Errorf("%q: got %v", text, !want)
		}
	}
}
