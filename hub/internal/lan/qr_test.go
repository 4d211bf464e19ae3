package lan

import (
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"strconv"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
)

const link = "http://192.168.1.20:8080/p/abcdefgh23"

// scan paints the modules that paint names and reads them as a camera would.
func scan(t *testing.T, paint func(dark func(x, y int))) {
	t.Helper()
	const scale = 6
	img := image.NewGray(image.Rect(0, 0, 40*scale, 40*scale))
	draw.Draw(img, img.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	paint(func(x, y int) {
		draw.Draw(img, image.Rect(x*scale, y*scale, (x+1)*scale, (y+1)*scale), image.NewUniform(color.Black), image.Point{}, draw.Src)
	})
	if got, err := qr.Decode(img); err != nil || got != link {
		t.Errorf("scanned %q, %v; want %q", got, err, link)
	}
}

func TestSVGScans(t *testing.T) {
	code, err := NewQR(link)
	if err != nil {
		t.Fatal(err)
	}
	number := func(s string) int { n, _ := strconv.Atoi(s); return n }
	scan(t, func(dark func(x, y int)) {
		var x, y int
		for _, m := range regexp.MustCompile(`M0 (\d+)\.5|m(\d+) 0h(\d+)`).FindAllStringSubmatch(code.SVG(), -1) {
			if m[1] != "" {
				x, y = 0, number(m[1])
			}
			x += number(m[2])
			for range number(m[3]) {
				dark(x, y)
				x++
			}
		}
	})
}

func TestTerminalScans(t *testing.T) {
	code, err := NewQR(link)
	if err != nil {
		t.Fatal(err)
	}
	for _, colour := range []bool{true, false} {
		text := regexp.MustCompile("\x1b[^m]*m").ReplaceAllString(code.Terminal(colour), "")
		scan(t, func(dark func(x, y int)) {
			for row, line := range strings.Split(text, "\n") {
				for x, block := range []rune(line) {
					if strings.ContainsRune("▀█", block) == colour {
						dark(x, 2*row)
					}
					if strings.ContainsRune("▄█", block) == colour {
						dark(x, 2*row+1)
					}
				}
			}
		})
	}
}

func TestTooLongATextIsRefused(t *testing.T) {
	if _, err := NewQR(strings.Repeat("x", 4000)); err == nil {
		t.Error("4,000 bytes were accepted")
	}
}
