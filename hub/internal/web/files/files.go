// Package files answers with what is neither JSON nor a page: pictures, QR codes,
// downloads, and the files that browsers and crawlers ask for by themselves.
package files

import (
	"siam/hub/internal/picture"
	"siam/hub/internal/web/site"
)

// Handlers has a method for each route.
type Handlers struct {
	*site.Site
	gallery *picture.Gallery
}

// New returns the handlers of a site.
func New(shared *site.Site) *Handlers { return &Handlers{Site: shared, gallery: picture.NewGallery()} }
