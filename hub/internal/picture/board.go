package picture

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"siam/game"
)

var (
	tableColour   = color.RGBA{0x15, 0x33, 0x2b, 0xff}
	trailColour   = color.NRGBA{0xff, 0xf2, 0x7a, 0x73}
	blockedColour = color.RGBA{0x3f, 0x24, 0x12, 0xff}
	shadowColour  = color.NRGBA{0x2b, 0x14, 0x08, 0x66}
)

// shadowDrop is how far below a sprite its shadow lies, in pixels.
const shadowDrop = 3

// board is the art of a board at one size and place. It is drawn once and only read afterwards.
type board struct {
	at      image.Point
	cell    int         // in pixels. The art has cells of 100 in a frame of 25.
	table   *image.RGBA // the whole picture, with the board empty
	barrier *image.RGBA
	pieces  map[game.Piece]*image.RGBA
}

func newBoard(size, at image.Point, cell int) (*board, error) {
	var failure error
	art := func(name string, size int, facing game.Facing) *image.RGBA {
		sprite, err := rasterise(name, size, facing)
		failure = errors.Join(failure, err)
		return sprite
	}
	b := &board{at: at, cell: cell, table: image.NewRGBA(image.Rectangle{Max: size})}
	b.barrier = art("barrier", cell-2*b.barrierGap(), game.North)
	b.pieces = map[game.Piece]*image.RGBA{game.Rock: art("rock", cell, game.North)}
	for _, facing := range []game.Facing{game.North, game.East, game.South, game.West} {
		b.pieces[game.Animal(game.Elephants, facing)] = art("elephant", cell, facing)
		b.pieces[game.Animal(game.Rhinos, facing)] = art("rhino", cell, facing)
	}
	wood := art("board", 5*cell+2*(cell/4), game.North)
	if failure != nil {
		return nil, failure
	}
	fill(b.table, b.table.Bounds(), tableColour)
	stand(b.table, wood, at)
	return b, nil
}

func (b *board) barrierGap() int { return b.cell * 14 / 100 }

// draw puts a scene's pieces on a copy of the table.
func (b *board) draw(canvas *image.RGBA, scene Scene) {
	for c := range game.CellCount {
		area := b.cellArea(c)
		if scene.trails(c) {
			fill(canvas, area, trailColour)
		}
		if scene.blocks(c) {
			fill(canvas, area, blockedColour)
			lay(canvas, b.barrier, area.Inset(b.barrierGap()).Min)
		}
		if piece := scene.Position.At(c); piece != game.Empty {
			stand(canvas, b.pieces[piece], area.Min)
		}
	}
}

func (s Scene) trails(c game.Cell) bool {
	return s.Last != (game.Move{}) && (c == s.Last.From() || c == s.Last.To())
}

func (s Scene) blocks(c game.Cell) bool { return s.Rules.IsBlocked(c, s.Position.Ply()) }

// areaChanged holds all that two scenes draw differently.
func (b *board) areaChanged(from, to Scene) (area image.Rectangle) {
	for c := range game.CellCount {
		if from.Position.At(c) != to.Position.At(c) || from.trails(c) != to.trails(c) || from.blocks(c) != to.blocks(c) {
			area = area.Union(b.cellArea(c).Inset(-shadowDrop))
		}
	}
	return area
}

func (b *board) cellArea(c game.Cell) image.Rectangle {
	corner := b.at.Add(image.Pt(b.cell/4+c.File()*b.cell, b.cell/4+(4-c.Rank())*b.cell))
	return image.Rect(0, 0, b.cell, b.cell).Add(corner)
}

func clone(picture *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: append([]byte(nil), picture.Pix...), Stride: picture.Stride, Rect: picture.Rect}
}

func fill(canvas *image.RGBA, area image.Rectangle, colour color.Color) {
	draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Over)
}

func lay(canvas, sprite *image.RGBA, at image.Point) {
	draw.Draw(canvas, sprite.Bounds().Add(at), sprite, image.Point{}, draw.Over)
}

// stand lays a sprite over its own shadow.
func stand(canvas, sprite *image.RGBA, at image.Point) {
	below := sprite.Bounds().Add(at).Add(image.Pt(0, shadowDrop))
	draw.DrawMask(canvas, below, image.NewUniform(shadowColour), image.Point{}, sprite, image.Point{}, draw.Over)
	lay(canvas, sprite, at)
}
