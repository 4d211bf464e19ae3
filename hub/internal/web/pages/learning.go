package pages

import (
	"net/http"

	"siam/hub/internal/guest"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Rules shows the rules.
func (h *Handlers) Rules(w http.ResponseWriter, r *request.Request) error {
	return reply.Page(w, r, http.StatusOK, views.RulesPage(h.PageFor(r)))
}

// Lesson leads back to the room in ?room=, to the watch-only page of the one
// in ?watch=, or to the party in ?party=. A malformed id only loses the way
// back, not the lesson.
func (h *Handlers) Lesson(w http.ResponseWriter, r *request.Request) error {
	page, query := h.PageFor(r), r.URL.Query()
	back, party, room := "", "", ""
	if id, ok := guest.ReadPlace(query.Get("room")); ok {
		back, room = page.URL("r", id), id
	} else if id, ok := h.Watch.ReadEither(query.Get("watch")); ok {
		back = page.URL("w", id)
	} else if id, ok := guest.ReadPlace(query.Get("party")); ok {
		party = id
	}
	return reply.Page(w, r, http.StatusOK, views.LessonPage(page, back, party, room))
}
