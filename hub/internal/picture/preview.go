package picture

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"sync"

	"siam/game"
)

// The size of a preview, which is the one that chat apps show whole. Those that
// cut a square from its middle get the board.
const (
	Width  = 1200
	Height = 630
)

// The measures within a preview, in pixels. The board's art has cells of 100 in a frame of 25.
const (
	cellSize   = 104
	frameSize  = cellSize / 4
	boardSize  = 5*cellSize + 2*frameSize
	mascotSize = 250
	barrierGap = 14
)

var (
	boardAt = image.Pt((Width-boardSize)/2, (Height-boardSize)/2)

	tableColour   = color.RGBA{0x15, 0x33, 0x2b, 0xff}
	trailColour   = color.NRGBA{0xff, 0xf2, 0x7a, 0x73}
	blockedColour = color.RGBA{0x3f, 0x24, 0x12, 0xff}
	shadowColour  = color.NRGBA{0x2b, 0x14, 0x08, 0x66}
)

// Scene is what a preview shows.
type Scene struct {
	Position game.Position
	Rules    game.Rules
	Last     game.Move // the move that led to Position, if any
	Caption  Caption
}

// sprites is the art at the sizes of a preview. It is drawn once and only read afterwards.
type sprites struct {
	table   *image.RGBA    // the empty board
	mascots [2]*image.RGBA // an elephant and a rhino that face it
	barrier *image.RGBA
	pieces  map[game.Piece]*image.RGBA
}

var loadSprites = sync.OnceValues(func() (sprites, error) {
	var failure error
	art := func(name string, size int, facing game.Facing) *image.RGBA {
		sprite, err := rasterise(name, size, facing)
		failure = errors.Join(failure, err)
		return sprite
	}
	s := sprites{
		table:   image.NewRGBA(image.Rect(0, 0, Width, Height)),
		barrier: art("barrier", cellSize-2*barrierGap, game.North),
		pieces:  map[game.Piece]*image.RGBA{game.Rock: art("rock", cellSize, game.North)},
	}
	for _, facing := range []game.Facing{game.North, game.East, game.South, game.West} {
		s.pieces[game.Animal(game.Elephants, facing)] = art("elephant", cellSize, facing)
		s.pieces[game.Animal(game.Rhinos, facing)] = art("rhino", cellSize, facing)
	}
	board := art("board", boardSize, game.North)
	s.mascots = [2]*image.RGBA{art("elephant", mascotSize, game.East), art("rhino", mascotSize, game.West)}
	if failure != nil {
		return sprites{}, failure
	}
	fill(s.table, s.table.Bounds(), tableColour)
	stand(s.table, board, boardAt)
	return s, nil
})

// Preview draws a scene as a PNG.
func Preview(scene Scene) ([]byte, error) {
	s, err := loadSprites()
	if err != nil {
		return nil, err
	}
	canvas := &image.RGBA{Pix: slices.Clone(s.table.Pix), Stride: s.table.Stride, Rect: s.table.Rect}
	margin, top := (boardAt.X-mascotSize)/2, (Height-mascotSize)/2
	if scene.Caption != (Caption{}) {
		top = boardAt.Y + boardSize - mascotSize
		if err := scene.Caption.write(canvas, top); err != nil {
			return nil, err
		}
	}
	stand(canvas, s.mascots[0], image.Pt(margin, top))
	stand(canvas, s.mascots[1], image.Pt(Width-margin-mascotSize, top))
	for c := range game.CellCount {
		area := cellArea(c)
		if scene.Last != (game.Move{}) && (c == scene.Last.From() || c == scene.Last.To()) {
			fill(canvas, area, trailColour)
		}
		if scene.Rules.IsBlocked(c, scene.Position.Ply()) {
			fill(canvas, area, blockedColour)
			lay(canvas, s.barrier, area.Inset(barrierGap).Min)
		}
		if piece := scene.Position.At(c); piece != game.Empty {
			stand(canvas, s.pieces[piece], area.Min)
		}
	}
	return encode(canvas)
}

func cellArea(c game.Cell) image.Rectangle {
	corner := boardAt.Add(image.Pt(frameSize+c.File()*cellSize, frameSize+(4-c.Rank())*cellSize))
	return image.Rect(0, 0, cellSize, cellSize).Add(corner)
}

func fill(canvas *image.RGBA, area image.Rectangle, colour color.Color) {
	draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Over)
}

func lay(canvas, sprite *image.RGBA, at image.Point) {
	draw.Draw(canvas, sprite.Bounds().Add(at), sprite, image.Point{}, draw.Over)
}

// stand lays a sprite over its own shadow.
func stand(canvas, sprite *image.RGBA, at image.Point) {
	below := sprite.Bounds().Add(at).Add(image.Pt(0, 3))
	draw.DrawMask(canvas, below, image.NewUniform(shadowColour), image.Point{}, sprite, image.Point{}, draw.Over)
	lay(canvas, sprite, at)
}
