// Package forms takes what the forms of pages post. A handler leads on to a page,
// or shows the form again with the reason for a refusal.
package forms

import (
	"siam/hub/internal/web/pages"
	"siam/hub/internal/web/site"
)

// Handlers has a method for each route.
type Handlers struct {
	*site.Site
	pages *pages.Handlers
}

// New returns the handlers of a site.
func New(shared *site.Site) *Handlers { return &Handlers{Site: shared, pages: pages.New(shared)} }
