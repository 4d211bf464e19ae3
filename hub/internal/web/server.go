// Package web owns the routes. routes.go lists each with its guard and its limit,
// and guards.go applies those. The handlers are in api, pages, forms and files.
// What they share is in site, request, reply, caller and limit.
package web

import (
	"context"
	"net/http"
	"strings"

	"siam/hub/internal/lan"
	"siam/hub/internal/web/admin"
	"siam/hub/internal/web/api"
	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/pages"
	"siam/hub/internal/web/site"
)

type (
	// Config is what the routes depend on.
	Config = site.Config
	// Cluster spreads rooms and parties over several nodes.
	Cluster = site.Cluster
	// Caller is a client as it sees things, whatever proxies stand in between.
	Caller = caller.Caller
)

// Server is the site's handler.
type Server struct {
	Config
	mux   *http.ServeMux
	site  *site.Site
	api   *api.Handlers
	pages *pages.Handlers
	admin *admin.Handlers
}

// New returns the site.
func New(config Config) *Server {
	shared := site.New(config)
	s := &Server{Config: config, mux: http.NewServeMux(), site: shared, api: api.New(shared), pages: pages.New(shared), admin: admin.New(shared)}
	for _, route := range s.routes() {
		s.mux.Handle(route.pattern, s.handlerOf(route))
	}
	return s
}

// ServeHTTP serves a route with or without the base path in front, since some
// proxies take it off and some do not.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	base := string(s.Base)
	r = s.withoutStrays(r)
	switch {
	case base != "" && r.URL.Path == base:
		http.Redirect(w, r, s.Base.Path(), http.StatusFound)
	case base != "" && strings.HasPrefix(r.URL.Path, base+"/"):
		http.StripPrefix(base, s.mux).ServeHTTP(w, r)
	default:
		s.mux.ServeHTTP(w, r)
	}
}

// Shutdown closes every socket with 1001, so that pages reconnect, and waits.
func (s *Server) Shutdown(ctx context.Context) error { return s.api.Shutdown(ctx) }

// HostParty makes a party the server's own: /p leads to it, its links follow
// the beacon, and its host may see and choose among this machine's addresses.
func (s *Server) HostParty(id string, beacon *lan.Beacon) { s.site.HostParty(id, beacon) }

// PartyOrigin returns the scheme and host at which guests reach the server's
// own party, or "" if none is known.
func (s *Server) PartyOrigin() string { return s.site.PartyOrigin() }
