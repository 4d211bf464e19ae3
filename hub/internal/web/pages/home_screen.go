package pages

import (
	"net/http"
	"net/url"

	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// HomeScreen says how to put the site on an iPhone's home screen, where cookies start afresh.
func (h *Handlers) HomeScreen(w http.ResponseWriter, r *request.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	page := h.PageFor(r)
	page.Path = "/" // The code stays out of the page's preview.
	return reply.Page(w, r, http.StatusOK, views.HomeScreen(page, url.QueryEscape(r.PathValue("code"))))
}

// FromHomeScreen is what the icon opens, at every launch. While its code is good
// it leads to the page that confirms a link, and it uses nothing up itself.
func (h *Handlers) FromHomeScreen(w http.ResponseWriter, r *request.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	code := r.PathValue("code")
	_, err := h.People.Offer(r.Context(), r.Guest, code)
	if err == nil {
		return h.Found(w, r, "link", code)
	} else if refusal.Of(err).Code == refusal.Unavailable {
		return err
	}
	games, _, err := h.Archive.GamesOf(r.Context(), r.Person, 0, 1)
	if err != nil || len(games) > 0 || len(r.Person.Joined) > 0 {
		return h.Found(w, r)
	}
	page := h.PageFor(r)
	page.Path = "/"
	return reply.Page(w, r, http.StatusOK, views.HomeScreenLate(page))
}
