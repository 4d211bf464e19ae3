package web

import (
	"net/http"

	"siam/hub/internal/web/request"
)

// inTurn runs a handler in its caller's turn. The turn ends when the answer
// begins, so a client that reads slowly keeps nobody waiting.
func (s *Server) inTurn(h request.Handler) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		done, err := s.site.Limits.TakeTurn(r.Context(), r.Who())
		if err != nil {
			return err
		}
		defer done()
		return h(turnWriter{w, done}, r)
	}
}

type turnWriter struct {
	http.ResponseWriter
	endTurn func()
}

func (w turnWriter) Write(data []byte) (int, error) {
	w.endTurn()
	return w.ResponseWriter.Write(data)
}
