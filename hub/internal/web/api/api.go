// Package api answers programs and the scripts of pages, in JSON and over live connections.
package api

import (
	"siam/hub/internal/poll"
	"siam/hub/internal/socket"
	"siam/hub/internal/web/site"
)

// Handlers has a method for each route.
type Handlers struct {
	*site.Site
	sockets socket.Group
	polls   poll.Group
}

// New returns the handlers of a site.
func New(shared *site.Site) *Handlers { return &Handlers{Site: shared} }
