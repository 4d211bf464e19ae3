// Package pages answers browsers with HTML. It hands plain data to the views.
package pages

import "siam/hub/internal/web/site"

// Handlers has a method for each route.
type Handlers struct {
	*site.Site
}

// New returns the handlers of a site.
func New(shared *site.Site) *Handlers { return &Handlers{Site: shared} }
