package picture

import (
	"errors"
	"image"
	"image/color"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// The measures of a caption, in pixels.
const (
	captionGap   = 24
	titleSize    = 58
	noteSize     = 40
	smallestSize = 26
)

var (
	titleColour = color.RGBA{0xff, 0xf8, 0xe7, 0xff}
	noteColour  = color.RGBA{0xf0, 0xcb, 0x7a, 0xff}
)

// Caption is the words on either side of a preview's board. A line break parts paragraphs.
type Caption struct{ Title, Note string }

var loadFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// CanWrite reports whether the font has all the letters and digits of a text. It
// has Latin, Greek and Cyrillic. A caption leaves out any other sign, such as an emoji.
func CanWrite(text string) bool {
	letters := 0
	for _, r := range norm.NFC.String(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if letters++; !hasGlyph(r) {
				return false
			}
		}
	}
	return letters > 0
}

func hasGlyph(r rune) bool {
	typeface, err := loadFont()
	if err != nil {
		return false
	}
	glyph, err := typeface.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// writable leaves out the signs that the font lacks.
func writable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || hasGlyph(r) {
			return r
		}
		return -1
	}, norm.NFC.String(text))
}

// write puts a caption in the margins, above a height.
func (c Caption) write(canvas *image.RGBA, bottom int) error {
	left := image.Rect(0, 0, boardAt.X, bottom).Inset(captionGap)
	right := left.Add(image.Pt(Width-boardAt.X, 0))
	return errors.Join(writeIn(canvas, left, c.Title, titleSize, titleColour), writeIn(canvas, right, c.Note, noteSize, noteColour))
}

// writeIn centres a text in an area, at the largest size up to a limit at which it fits with its words whole.
func writeIn(canvas *image.RGBA, area image.Rectangle, text string, size int, colour color.Color) error {
	typeface, err := loadFont()
	if err != nil {
		return err
	}
	text = writable(text)
	for ; ; size -= 4 {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
		if err != nil {
			return err
		}
		lines, whole := wrap(face, text, fixed.I(area.Dx()))
		lineHeight := size * 6 / 5
		spare := area.Dy() - len(lines)*lineHeight
		if (!whole || spare < 0) && size > smallestSize {
			continue
		}
		pen := font.Drawer{Dst: canvas, Src: image.NewUniform(colour), Face: face}
		for i, line := range lines {
			pen.Dot = fixed.P(area.Min.X+(area.Dx()-pen.MeasureString(line).Round())/2, area.Min.Y+max(spare, 0)/2+size+i*lineHeight)
			pen.DrawString(line)
		}
		return nil
	}
}

// wordPattern keeps a number with its unit.
var wordPattern = regexp.MustCompile(`(?:[0-9.]+ )?[^ ]+`)

// wrap breaks a text into lines of a width, and reports whether no word had to be split.
func wrap(face font.Face, text string, width fixed.Int26_6) (lines []string, whole bool) {
	fits := func(line string) bool { return font.MeasureString(face, line) <= width }
	whole = true
	for paragraph := range strings.SplitSeq(text, "\n") {
		if lines != nil {
			lines = append(lines, "")
		}
		line := ""
		for _, word := range wordPattern.FindAllString(strings.Join(strings.Fields(paragraph), " "), -1) {
			if line != "" && fits(line+" "+word) {
				line += " " + word
				continue
			}
			if line != "" {
				lines, line = append(lines, line), ""
			}
			for _, r := range word {
				if !fits(line + string(r)) {
					lines, line, whole = append(lines, line), "", false
				}
				line += string(r)
			}
		}
		lines = append(lines, line)
	}
	return lines, whole
}
