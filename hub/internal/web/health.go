package web

import (
	"context"
	"io"
	"net/http"
	"time"
)

// healthRoutes are outside the limits, so that a busy server is not taken for
// a dead one.
func (s *Server) healthRoutes() {
	s.mux.HandleFunc("GET /healthz", sayOK)
	s.mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		if s.Cluster != nil && s.Cluster.Ready() != nil || s.Journal.Ping(ctx) != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		sayOK(w, r)
	})
}

func sayOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }
