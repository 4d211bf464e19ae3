package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"siam/game"
)

// jade is the logo's background.
var jade = color.RGBA{0x11, 0x6b, 0x56, 0xff}

// Icon is the logo as a PNG with rounded corners.
func Icon(size int) ([]byte, error) {
	logo, err := rasterise("logo", size, game.North)
	if err != nil {
		return nil, err
	}
	return encode(logo)
}

// FullIcon is the logo as an opaque square PNG, for a home screen that cuts its
// own shape. The logo keeps inside the circle that every shape leaves whole.
func FullIcon(size int) ([]byte, error) {
	margin := size / 8
	logo, err := rasterise("logo", size-2*margin, game.North)
	if err != nil {
		return nil, err
	}
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	draw.Draw(icon, icon.Bounds(), image.NewUniform(jade), image.Point{}, draw.Src)
	lay(icon, logo, image.Pt(margin, margin))
	return encode(icon)
}

// Favicon is the logo as an ICO file, which is a PNG behind a directory of one entry.
func Favicon() ([]byte, error) {
	const size, directoryBytes = 48, 22
	icon, err := Icon(size)
	if err != nil {
		return nil, err
	}
	file := []byte{
		0, 0, 1, 0, 1, 0, // an icon file with one image
		size, size, 0, 0, 1, 0, 32, 0, // no palette, one plane, 32 bits a pixel
	}
	file = binary.LittleEndian.AppendUint32(file, uint32(len(icon)))
	file = binary.LittleEndian.AppendUint32(file, directoryBytes)
	return append(file, icon...), nil
}
