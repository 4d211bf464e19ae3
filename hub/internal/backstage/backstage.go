// Package backstage lets the server's commands reach the parts of a hub.Hub
// that are no part of its API.
package backstage

import (
	"net/http"

	"siam/hub/internal/web"
)

// Site returns the site that a *hub.Hub serves. Package hub sets it.
var Site func(hub http.Handler) *web.Server
