package picture

import (
	"context"
	"sync"
)

// The limits of what is kept. A preview takes about 150 KB.
const (
	gallerySize  = 64
	galleryBytes = 12 << 20
)

// Work is what a gallery draws: a Scene as a PNG, or an Animation as a GIF.
type Work interface {
	render() ([]byte, error)
}

// Gallery keeps the latest pictures, and draws one at a time, so that a crowd
// of crawlers never takes more than one core from the games. It is safe for
// concurrent use.
type Gallery struct {
	easel chan struct{} // held while drawing

	mu    sync.Mutex
	files map[Work][]byte
	order []Work // oldest first
	bytes int
}

// NewGallery returns an empty gallery.
func NewGallery() *Gallery {
	return &Gallery{easel: make(chan struct{}, 1), files: map[Work][]byte{}}
}

// Kept returns a work's file if it needs no drawing, or else nil.
func (g *Gallery) Kept(work Work) []byte {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.files[work]
}

// Draw returns a work's file, waiting its turn for as long as ctx allows.
func (g *Gallery) Draw(ctx context.Context, work Work) ([]byte, error) {
	select {
	case g.easel <- struct{}{}:
		defer func() { <-g.easel }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if file := g.Kept(work); file != nil {
		return file, nil
	}
	file, err := work.render()
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.files[work], g.order, g.bytes = file, append(g.order, work), g.bytes+len(file)
	for len(g.order) > gallerySize || g.bytes > galleryBytes {
		g.bytes -= len(g.files[g.order[0]])
		delete(g.files, g.order[0])
		g.order = g.order[1:]
	}
	return file, nil
}
