package eval

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"

	"siam/game/internal/board"
)

// Weights are what each feature adds to the log-odds of the side to move.
type Weights struct {
	Shared [Features]float32
	// EntryPush is added under that variant, which makes a different game of the edge.
	EntryPush [Features]float32
}

// A file of weights is gzip over little-endian int16, in these steps of log-odds.
const storedStep = 1.0 / 1024

// ReadWeights reads what Write wrote.
func ReadWeights(file io.Reader) (*Weights, error) {
	var stored [2][Features]int16
	unzipped, err := gzip.NewReader(file)
	if err == nil {
		err = binary.Read(unzipped, binary.LittleEndian, &stored)
	}
	if err != nil {
		return nil, fmt.Errorf("this is not a file of weights from siam tune: %w", err)
	}
	w := new(Weights)
	for i := range Features {
		w.Shared[i], w.EntryPush[i] = float32(stored[0][i])*storedStep, float32(stored[1][i])*storedStep
	}
	return w, nil
}

// Write stores w.
func (w *Weights) Write(file io.Writer) error {
	var stored [2][Features]int16
	for i := range Features {
		stored[0][i], stored[1][i] = round(w.Shared[i]/storedStep, math.MaxInt16), round(w.EntryPush[i]/storedStep, math.MaxInt16)
	}
	zipped := gzip.NewWriter(file)
	if err := binary.Write(zipped, binary.LittleEndian, &stored); err != nil {
		return err
	}
	return zipped.Close()
}

func round(value, limit float32) int16 {
	return int16(math.Round(float64(min(max(value, -limit), limit))))
}

// Model is weights compiled into tables. It is safe to share.
type Model struct {
	standard, entryPush func() *tables
}

// NewModel copies w. Each variant's tables are built when first needed.
func NewModel(w *Weights) *Model {
	shared, sum := w.Shared, w.EntryPush
	for i := range sum {
		sum[i] += shared[i]
	}
	return &Model{
		standard:  sync.OnceValue(func() *tables { return compile(&shared) }),
		entryPush: sync.OnceValue(func() *tables { return compile(&sum) }),
	}
}

//go:embed weights.gz
var tuned []byte

// Tuned is the model that the engine plays with.
var Tuned = sync.OnceValue(func() *Model {
	w, err := ReadWeights(bytes.NewReader(tuned))
	if err != nil {
		panic(err) // the build is broken, and every test says so
	}
	return NewModel(w)
})

type tables struct {
	// lines holds a score above the alarm bits, for each class and code.
	lines [classes * lineCodes]int16
	// places is by an animal's side, cell and facing, and then a rock's cell.
	// The column board.Outside is zero, and stands for a rock that is missing.
	places [2][32][4][32]int16
	herds  [herdFeatures]int16
	exits  [4]int16
}

// place is the worth of an animal's place among the rocks.
func (t *tables) place(opposed, cell, facing int, rocks *[3]int) tally {
	near := &t.places[opposed&1][cell&31][facing&3]
	return (tally(near[rocks[0]&31]) + tally(near[rocks[1]&31]) + tally(near[rocks[2]&31])) << 16
}

func compile(weights *[Features]float32) *tables {
	const limit = math.MaxInt16 >> alarmBits
	t := new(tables)
	var features []int32
	for code := range lineCodes {
		p := patternOf(code)
		mirror := p.mirrored()
		if mirror < code {
			continue
		}
		var east, west int16
		features, east = p.appendFeatures(features[:0])
		features, west = patternOf(mirror).appendFeatures(features)
		for class := range classes {
			var sum float32
			for _, feature := range features {
				sum += weights[class*lineFeatures+int(feature)]
			}
			entry := round(sum*Scale, limit)<<alarmBits | east | west
			t.lines[class*lineCodes+code], t.lines[class*lineCodes+mirror] = entry, entry
		}
	}
	for rockCell := range board.Cells {
		for cell := range board.Cells {
			for animal := range 8 {
				t.places[animal/4][cell][animal%4][rockCell] = round(weights[place(rockCell, cell, animal/4, animal%4)]*Scale, limit)
			}
		}
	}
	for i := range t.herds {
		t.herds[i] = round(weights[firstHerds+i]*Scale, limit)
	}
	for i := range t.exits {
		t.exits[i] = round(weights[firstExits+i]*Scale, limit)
	}
	return t
}
