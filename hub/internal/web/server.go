// Package web owns the routes. It works out who is asking, holds them to the
// limits, turns requests and sockets into calls on rooms and parties, and hands
// plain data to the views.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"

	"siam/hub/internal/bot"
	"siam/hub/internal/party"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/store"
	"siam/views/link"
)

// Config is what the routes depend on.
type Config struct {
	Rooms   *room.Registry
	Parties *party.Registry
	Bots    *bot.Pool
	Journal *store.Journal // for lists, and for reading a room without waking it
	Cluster Cluster        // nil on a single node
	Log     *slog.Logger

	Addr           netip.AddrPort // where the server listens, if known
	PublicURL      *url.URL       // the scheme and host to share, or nil
	Base           link.Base
	TrustedProxies []netip.Prefix
	NoRateLimit    bool
}

// Server is the site's handler.
type Server struct {
	Config
	mux     *http.ServeMux
	sockets socket.Group
	limits  *limits
	lan     lanAddress
	hosted  atomic.Pointer[lanParty]
}

// New returns the site.
func New(config Config) *Server {
	s := &Server{Config: config, mux: http.NewServeMux(), limits: newLimits(config.NoRateLimit)}
	s.mux.Handle("GET /s/", link.Assets())
	s.mux.HandleFunc("/", s.unknownRoute)
	s.healthRoutes()
	s.roomRoutes()
	s.adviceRoutes()
	s.homeRoutes()
	s.roomPageRoutes()
	s.learningRoutes()
	s.replayRoutes()
	s.editorRoutes()
	s.puzzlePageRoutes()
	s.previewRoutes()
	s.manifestRoutes()
	s.partyRoutes()
	return s
}

// ServeHTTP serves a route with or without the base path in front, since some
// proxies take it off and some do not.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	base := string(s.Base)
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
func (s *Server) Shutdown(ctx context.Context) error { return s.sockets.Shutdown(ctx) }

// unknownRoute answers a path that no route has, or has for another method.
func (s *Server) unknownRoute(w http.ResponseWriter, r *http.Request) {
	if s.dropsSlash(w, r) {
		return
	}
	err := refusal.NotFound.New("noRoute")
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := *r
		other.Method = method
		if _, pattern := s.mux.Handler(&other); pattern != "/" {
			w.Header().Add("Allow", method)
			err = refusal.BadMethod.New("badMethod", "method", method)
		}
	}
	refuse := func(http.ResponseWriter, *request) error { return err }
	if strings.HasPrefix(r.URL.Path, "/api/") || strings.HasPrefix(r.URL.Path, "/ws/") {
		s.serveAPI(refuse, w, r)
	} else {
		s.servePage(refuse, w, r)
	}
}

// dropsSlash sends a visitor on from a route that was typed with a slash at its end.
func (s *Server) dropsSlash(w http.ResponseWriter, r *http.Request) bool {
	path, slashed := strings.CutSuffix(r.URL.Path, "/")
	if !slashed || path == "" || r.Method != http.MethodGet {
		return false
	}
	meant := *r
	meant.URL = &url.URL{Path: path}
	if _, pattern := s.mux.Handler(&meant); pattern == "/" {
		return false
	}
	to := s.Base.Path(strings.Split(path[1:], "/")...)
	if r.URL.RawQuery != "" {
		to += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, to, http.StatusFound)
	return true
}
