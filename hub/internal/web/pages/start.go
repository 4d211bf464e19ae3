package pages

import (
	"net/http"
	"strings"

	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Start is the page that a double click on the program opens.
func (h *Handlers) Start(w http.ResponseWriter, r *request.Request) error {
	page := h.PageFor(r)
	_, host, _ := strings.Cut(page.Origin, "://")
	reachable := !caller.Caller{Host: host}.OnServer()
	return reply.Page(w, r, http.StatusOK, views.StartPage(page, reachable))
}
