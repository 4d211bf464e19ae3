package picture

import (
	"context"
	"sync"
)

// gallerySize is how many previews are kept, at about 150 KB each.
const gallerySize = 64

// Gallery keeps the latest previews, and draws one at a time, so that a crowd
// of crawlers never takes more than one core from the games. It is safe for
// concurrent use.
type Gallery struct {
	easel chan struct{} // held while drawing

	mu       sync.Mutex
	previews map[Scene][]byte
	order    []Scene // oldest first
}

// NewGallery returns an empty gallery.
func NewGallery() *Gallery {
	return &Gallery{easel: make(chan struct{}, 1), previews: map[Scene][]byte{}}
}

// Kept returns a scene's preview if it needs no drawing, or else nil.
func (g *Gallery) Kept(scene Scene) []byte {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.previews[scene]
}

// Draw returns a scene's preview, waiting its turn for as long as ctx allows.
func (g *Gallery) Draw(ctx context.Context, scene Scene) ([]byte, error) {
	select {
	case g.easel <- struct{}{}:
		defer func() { <-g.easel }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if preview := g.Kept(scene); preview != nil {
		return preview, nil
	}
	preview, err := Preview(scene)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.order) == gallerySize {
		delete(g.previews, g.order[0])
		g.order = g.order[1:]
	}
	g.previews[scene], g.order = preview, append(g.order, scene)
	return preview, nil
}
