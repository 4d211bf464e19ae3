package web

import (
	"net/http"

	"siam/hub/internal/guest"
	"siam/views"
)

func (s *Server) learningRoutes() {
	s.page("GET /rules", s.showRules)
	s.page("GET /learn", s.showLesson)
}

func (s *Server) showRules(w http.ResponseWriter, r *request) error {
	return sendPage(w, r, http.StatusOK, views.RulesPage(s.pageFor(r)))
}

// showLesson leads back to the room in ?room=, to the watch-only page of the one
// in ?watch=, or to the party in ?party=. A malformed id only loses the way
// back, not the lesson.
func (s *Server) showLesson(w http.ResponseWriter, r *request) error {
	page, query := s.pageFor(r), r.URL.Query()
	back, party := "", ""
	if id, ok := guest.ReadPlace(query.Get("room")); ok {
		back = page.URL("r", id)
	} else if id, ok := guest.ReadPlace(query.Get("watch")); ok {
		back = page.URL("w", id)
	} else if id, ok := guest.ReadPlace(query.Get("party")); ok {
		party = id
	}
	return sendPage(w, r, http.StatusOK, views.LessonPage(page, back, party))
}
