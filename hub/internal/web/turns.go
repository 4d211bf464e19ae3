package web

import (
	"net/http"

	"siam/hub/internal/web/request"
)

// inTurn runs a handler in its caller's turn. The turn ends when the answer
// begins, so a client that reads slowly keeps nobody waiting.
func (s *Server) inTurn(h request.Handler) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		s.site.Limits.AwaitRest(r.Who())
		if err := s.site.TakeTurn(r); err != nil {
			return err
		}
		defer r.EndTurn()
		return h(turnWriter{w, r}, r)
	}
}

type turnWriter struct {
	http.ResponseWriter
	r *request.Request
}

func (w turnWriter) Write(data []byte) (int, error) {
	w.r.EndTurn()
	return w.ResponseWriter.Write(data)
}
