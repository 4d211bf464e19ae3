package picture

import (
	"errors"
	"image"
	"sync"

	"siam/game"
)

// The size of a preview, which is the one that chat apps show whole. Those that
// cut a square from its middle get the board.
const (
	Width  = 1200
	Height = 630
)

// The measures within a preview, in pixels.
const (
	cellSize   = 104
	frameSize  = cellSize / 4
	boardSize  = 5*cellSize + 2*frameSize
	mascotSize = 250
)

var boardAt = image.Pt((Width-boardSize)/2, (Height-boardSize)/2)

// Scene is what a preview shows.
type Scene struct {
	Position game.Position
	Rules    game.Rules
	Last     game.Move // the move that led to Position, if any
	Caption  Caption
}

func (s Scene) render() ([]byte, error) { return Preview(s) }

// sprites is the art at the sizes of a preview. It is drawn once and only read afterwards.
type sprites struct {
	*board
	mascots [2]*image.RGBA // an elephant and a rhino that face it
}

var loadSprites = sync.OnceValues(func() (sprites, error) {
	b, boardErr := newBoard(image.Pt(Width, Height), boardAt, cellSize)
	elephant, elephantErr := rasterise("elephant", mascotSize, game.East)
	rhino, rhinoErr := rasterise("rhino", mascotSize, game.West)
	return sprites{b, [2]*image.RGBA{elephant, rhino}}, errors.Join(boardErr, elephantErr, rhinoErr)
})

// Preview draws a scene as a PNG.
func Preview(scene Scene) ([]byte, error) {
	s, err := loadSprites()
	if err != nil {
		return nil, err
	}
	canvas := clone(s.table)
	margin, top := (boardAt.X-mascotSize)/2, (Height-mascotSize)/2
	if scene.Caption != (Caption{}) {
		top = boardAt.Y + boardSize - mascotSize
		if err := scene.Caption.write(canvas, top); err != nil {
			return nil, err
		}
	}
	stand(canvas, s.mascots[0], image.Pt(margin, top))
	stand(canvas, s.mascots[1], image.Pt(Width-margin-mascotSize, top))
	s.draw(canvas, scene)
	return encode(canvas)
}
