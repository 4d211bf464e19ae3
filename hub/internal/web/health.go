package web

import (
	"io"
	"net/http"
)

func sayOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

// sayReady tells a load balancer whether this node can take players.
func (s *Server) sayReady(w http.ResponseWriter, r *http.Request) {
	if s.site.Ready(r.Context()) != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	sayOK(w, r)
}
