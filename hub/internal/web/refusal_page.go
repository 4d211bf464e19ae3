package web

import (
	"net/http"

	"siam/hub/internal/refusal"
)

// refusalPage answers a page's request with why it was refused.
func (s *Server) refusalPage(w http.ResponseWriter, r *request, refused *refusal.Refusal) {
	send(w, r, refused.Code.Status(), "text/plain; charset=utf-8", []byte(refused.In(r.lang)+"\n"))
}
