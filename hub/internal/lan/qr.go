package lan

import (
	"fmt"
	"strings"

	qr "github.com/piglig/go-qr"
)

// quietZone is the light margin, in modules, that the QR standard asks for.
const quietZone = 4

// QR is a QR code with its margin.
type QR struct {
	code *qr.QrCode
}

// NewQR encodes text. It fails only on a text of some thousands of bytes.
func NewQR(text string) (QR, error) {
	// A screen is never torn or stained, and the least redundancy gives the
	// largest modules, which scan from furthest away.
	code, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return QR{}, fmt.Errorf("a QR code can't hold %d bytes: %w", len(text), err)
	}
	return QR{code}, nil
}

func (q QR) side() int { return q.code.Size() + 2*quietZone }

func (q QR) dark(x, y int) bool {
	x, y = x-quietZone, y-quietZone
	return x >= 0 && y >= 0 && x < q.code.Size() && y < q.code.Size() && q.code.Module(x, y)
}

// SVG returns the code as a scalable image, black on white in any theme. It
// can be served as a file or placed in a page, and holds no style and none of
// the encoded text.
func (q QR) SVG() string {
	side := q.side()
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path stroke="#000" d="`, side)
	for y := quietZone; y < side-quietZone; y++ {
		fmt.Fprintf(&b, "M0 %d.5", y)
		pen := 0
		for x := 0; x < side; x++ {
			start := x
			for q.dark(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&b, "m%d 0h%d", start-pen, x-start)
				pen = x
			}
		}
	}
	b.WriteString(`"/></svg>`)
	return b.String()
}

// Terminal returns the code as lines of block characters, two modules to a
// character. With colour it sets black on white itself, and so scans on dark
// and light terminals alike. Without, it draws the light modules, for light
// text on a dark ground.
func (q QR) Terminal(colour bool) string {
	// Colours 16 and 231 are pure black and white; themes repaint only the first sixteen.
	const blackOnWhite, reset = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
	blocks := [4]rune{' ', '▀', '▄', '█'}
	var b strings.Builder
	for y := 0; y < q.side(); y += 2 {
		if colour {
			b.WriteString(blackOnWhite)
		}
		for x := range q.side() {
			ink := 0
			for half := range 2 {
				if q.dark(x, y+half) == colour {
					ink |= 1 << half
				}
			}
			b.WriteRune(blocks[ink])
		}
		if colour {
			b.WriteString(reset)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
