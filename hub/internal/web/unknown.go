package web

import (
	"net/http"
	"net/url"
	"strings"

	"siam/hub/internal/refusal"
	"siam/hub/internal/web/request"
)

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
	refuse := func(http.ResponseWriter, *request.Request) error { return err }
	guard := asPage
	if isForPrograms(r.URL.Path) {
		guard = asAPI
	}
	s.serve(guard, refuse, w, r)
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
