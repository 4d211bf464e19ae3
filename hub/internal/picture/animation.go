package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"siam/game"
)

// The limits of an animation. A game that would pass one loses its first moves.
const (
	MaxMoves = 150
	MaxBytes = 1 << 20
)

// The measures of an animation, in pixels.
const (
	smallCell   = 76
	smallBoard  = 5*smallCell + 2*(smallCell/4)
	smallMargin = 11
	stripHeight = 46 // of a player's name, above or below the board
	nameSize    = 24
	badgeSize   = 36
	pointsWidth = 40

	animationWidth  = smallBoard + 2*smallMargin
	animationHeight = smallBoard + 2*stripHeight
)

// How long a frame stays, in hundredths of a second.
const (
	moveDelay   = 90
	resultDelay = 400
)

var sideColours = [2]color.RGBA{{0xf2, 0xc6, 0x61, 0xff}, {0x63, 0xcf, 0xa9, 0xff}}

// Animation is the end of a game, as a GIF shows it: all of it, unless it is very long.
type Animation struct {
	rules  game.Rules
	start  game.Position
	moves  [MaxMoves]game.Move // an array, so that an Animation can be a key
	count  int
	names  [2]string
	result game.Result
}

// NewAnimation returns the animation of a record. The names are by side, and CanWrite should hold for them.
func NewAnimation(record game.Record, names [2]string) (a Animation, err error) {
	a = Animation{rules: record.Rules, start: record.Start, names: names, result: record.Result}
	return a.endingWith(record.Moves, MaxMoves)
}

// endingWith plays through all but the last few of the moves from the animation's start, and keeps those.
func (a Animation) endingWith(moves []game.Move, most int) (_ Animation, err error) {
	skipped := max(len(moves)-most, 0)
	for _, move := range moves[:skipped] {
		if a.start, _, err = a.rules.Play(a.start, move); err != nil {
			return Animation{}, err
		}
	}
	a.moves = [MaxMoves]game.Move{}
	a.count = copy(a.moves[:], moves[skipped:])
	return a, nil
}

// studio is the art at the sizes of an animation. It is drawn once and only read afterwards.
type studio struct {
	*board
	palette *palette
}

var loadStudio = sync.OnceValues(func() (studio, error) {
	b, err := newBoard(image.Pt(animationWidth, animationHeight), image.Pt(smallMargin, stripHeight), smallCell)
	if err != nil {
		return studio{}, err
	}
	for side, name := range []string{"elephant", "rhino"} {
		badge, err := rasterise(name, badgeSize, game.East)
		if err != nil {
			return studio{}, err
		}
		lay(b.table, badge, stripOf(game.Side(side)).Min.Add(image.Pt(0, (stripHeight-badgeSize)/2)))
	}
	sample, err := sampleOf(b)
	return studio{b, newPalette(sample)}, err
})

// sampleOf draws all that a frame can hold, for the palette.
func sampleOf(b *board) (*image.RGBA, error) {
	sample, c := clone(b.table), game.Cell(0)
	for _, facing := range []game.Facing{game.North, game.East, game.South, game.West} {
		for _, piece := range []game.Piece{game.Animal(game.Elephants, facing), game.Animal(game.Rhinos, facing), game.Rock, game.Empty} {
			if facing == game.North || facing == game.East {
				fill(sample, b.cellArea(c), trailColour)
			}
			if piece != game.Empty {
				stand(sample, b.pieces[piece], b.cellArea(c).Min)
			}
			c++
		}
	}
	fill(sample, b.cellArea(c), blockedColour)
	lay(sample, b.barrier, b.cellArea(c).Min)
	const letters = "Sphinx of black quartz, judge my vow"
	return sample, writeStrips(sample, [2]string{letters, letters}, nameArea)
}

// render draws the animation as a GIF that loops.
func (a Animation) render() ([]byte, error) {
	for {
		file, err := a.encode()
		if err != nil || len(file) <= MaxBytes {
			return file, err
		}
		if a, err = a.endingWith(a.moves[:a.count], a.count/2); err != nil {
			return nil, err
		}
	}
}

func (a Animation) encode() ([]byte, error) {
	s, err := loadStudio()
	if err != nil {
		return nil, err
	}
	named := clone(s.table)
	if err := writeStrips(named, a.names, nameArea); err != nil {
		return nil, err
	}
	canvas, screen := clone(named), image.NewPaletted(named.Rect, s.palette.colours)
	film := gif.GIF{Config: image.Config{ColorModel: s.palette.colours, Width: animationWidth, Height: animationHeight}}
	scene, part := Scene{Position: a.start, Rules: a.rules}, canvas
	s.draw(canvas, scene)
	for _, move := range a.moves[:a.count] {
		film.Image, film.Delay = append(film.Image, s.palette.changes(screen, part)), append(film.Delay, moveDelay)
		next := Scene{Rules: a.rules, Last: move}
		if next.Position, _, err = a.rules.Play(scene.Position, move); err != nil {
			return nil, err
		}
		part, scene = canvas.SubImage(s.areaChanged(scene, next)).(*image.RGBA), next
		draw.Draw(part, part.Rect, named, part.Rect.Min, draw.Src)
		s.draw(part, scene)
	}
	err = writeStrips(canvas, points[a.result], pointsArea)
	film.Image, film.Delay = append(film.Image, s.palette.changes(screen, canvas)), append(film.Delay, resultDelay)
	film.Disposal = bytes.Repeat([]byte{gif.DisposalNone}, len(film.Image))
	var file bytes.Buffer
	err = errors.Join(err, gif.EncodeAll(&file, &film))
	return file.Bytes(), err
}

var points = map[game.Result][2]string{game.ElephantsWin: {"1", "0"}, game.RhinosWin: {"0", "1"}, game.Drawn: {"½", "½"}}

// stripOf is a player's line: the elephants' lies below the board.
func stripOf(side game.Side) image.Rectangle {
	strip := image.Rect(smallMargin, 0, smallMargin+smallBoard, stripHeight)
	if side == game.Elephants {
		return strip.Add(image.Pt(0, stripHeight+smallBoard))
	}
	return strip
}

func nameArea(strip image.Rectangle) image.Rectangle {
	return image.Rect(strip.Min.X+badgeSize+8, strip.Min.Y, strip.Max.X-pointsWidth, strip.Max.Y)
}

func pointsArea(strip image.Rectangle) image.Rectangle {
	return image.Rect(strip.Max.X-pointsWidth+12, strip.Min.Y, strip.Max.X, strip.Max.Y)
}

// writeStrips writes each side's text in a part of its strip, and cuts it short if it does not fit.
func writeStrips(canvas *image.RGBA, texts [2]string, part func(image.Rectangle) image.Rectangle) error {
	typeface, err := loadFont()
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: nameSize, DPI: 72})
	if err != nil {
		return err
	}
	for side, text := range texts {
		area := part(stripOf(game.Side(side)))
		pen := font.Drawer{Dst: canvas, Src: image.NewUniform(sideColours[side]), Face: face, Dot: fixed.P(area.Min.X, area.Min.Y+(stripHeight+nameSize*3/4)/2)}
		letters := []rune(writable(text))
		for text = string(letters); pen.MeasureString(text) > fixed.I(area.Dx()); text = string(letters) + "…" {
			letters = letters[:len(letters)-1]
		}
		pen.DrawString(text)
	}
	return nil
}
