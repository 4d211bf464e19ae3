package web

import (
	"context"
	"io"
	"net/http"
	"time"
)

func sayOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

// sayReady tells a load balancer whether this node can take players.
func (s *Server) sayReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if s.Cluster != nil && s.Cluster.Ready() != nil || s.Journal.Ping(ctx) != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	sayOK(w, r)
}
