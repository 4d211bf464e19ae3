// Package picture draws the site's art as PNG, for the programs that take no
// SVG: chat apps that preview a link, and home screens. It also draws a game as
// an animated GIF. It reads the embedded art and touches nothing else.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"regexp"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"

	"siam/game"
	"siam/views/link"
)

// loneRadius finds a rectangle's rounding, which the library draws only if both radii are given.
var loneRadius = regexp.MustCompile(`(<rect[^>]*) rx=("[^"]*")`)

// rasterise draws a square piece of art, which faces north, at a size and with a facing.
func rasterise(name string, size int, facing game.Facing) (*image.RGBA, error) {
	source := loneRadius.ReplaceAll(link.Assets().Source("art/"+name+".svg"), []byte(`$1 rx=$2 ry=$2`))
	art, err := oksvg.ReadIconStream(bytes.NewReader(source), oksvg.StrictErrorMode)
	if err != nil {
		return nil, fmt.Errorf("reading the art %q: %w", name, err)
	}
	if art.ViewBox.W == 0 {
		return nil, fmt.Errorf("there is no art called %q", name)
	}
	scale, middle := float64(size)/art.ViewBox.W, float64(size)/2
	art.Transform = rasterx.Identity.
		Translate(middle, middle).Rotate(float64(facing)*math.Pi/2).Translate(-middle, -middle).
		Scale(scale, scale)
	// The library transforms a path, but not the width of its stroke.
	for i := range art.SVGPaths {
		art.SVGPaths[i].LineWidth *= scale
	}
	canvas := image.NewRGBA(image.Rect(0, 0, size, size))
	art.Draw(rasterx.NewDasher(size, size, rasterx.NewScannerGV(size, size, canvas, canvas.Bounds())), 1)
	return canvas, nil
}

func encode(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}
