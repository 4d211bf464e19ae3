package picture

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// clearIndex is the palette's place for a pixel that a frame leaves as it was.
const clearIndex = 0

// palette is a GIF's colours, with the nearest one for each colour of 15 bits.
type palette struct {
	colours color.Palette
	nearest [1 << 15]uint8
}

func shadeOf(pixel []byte) int { return int(pixel[0]>>3)<<10 | int(pixel[1]>>3)<<5 | int(pixel[2]>>3) }

// newPalette takes the commonest shades of a sample. The art has few, apart from its edges.
func newPalette(sample *image.RGBA) *palette {
	type tally struct{ count, r, g, b int }
	p := &palette{colours: color.Palette{clearIndex: color.Transparent}}
	tallies := make([]tally, len(p.nearest))
	for pixel := range slices.Chunk(sample.Pix, 4) {
		t := &tallies[shadeOf(pixel)]
		*t = tally{t.count + 1, t.r + int(pixel[0]), t.g + int(pixel[1]), t.b + int(pixel[2])}
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
	for _, t := range tallies[:255] {
		if t.count > 0 {
			p.colours = append(p.colours, color.RGBA{uint8(t.r / t.count), uint8(t.g / t.count), uint8(t.b / t.count), 0xff})
		}
	}
	middle := func(bits int) uint8 { return uint8(bits&31<<3 | 4) }
	for shade := range p.nearest {
		p.nearest[shade] = 1 + uint8(p.colours[1:].Index(color.RGBA{middle(shade >> 10), middle(shade >> 5), middle(shade), 0xff}))
	}
	return p
}

// changes returns the frame that puts a part of a canvas on the screen, and brings the screen up to date.
func (p *palette) changes(screen *image.Paletted, part *image.RGBA) *image.Paletted {
	area := part.Rect
	if area.Empty() {
		return image.NewPaletted(image.Rect(0, 0, 1, 1), p.colours)
	}
	frame := image.NewPaletted(area, p.colours)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels, shown, changed := part.Pix[part.PixOffset(area.Min.X, y):], screen.Pix[screen.PixOffset(area.Min.X, y):], frame.Pix[frame.PixOffset(area.Min.X, y):]
		for x := range area.Dx() {
			if index := p.nearest[shadeOf(pixels[4*x:])]; index != shown[x] {
				shown[x], changed[x] = index, index
			}
		}
	}
	return frame
}
