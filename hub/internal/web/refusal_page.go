package web

import (
	"errors"
	"net/http"
	"unicode"
	"unicode/utf8"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/views"
)

// refusalPage answers a page's request with why it was refused, and a way on.
func (s *Server) refusalPage(w http.ResponseWriter, r *request, refused *refusal.Refusal) {
	p := s.pageFor(r)
	page := views.Notice(p, p.T("lost.trouble"), sentence(refused.In(r.lang)))
	switch {
	case errors.Is(refused, room.ErrNoRoom):
		page = views.LostRoom(p)
	case refused.Code == refusal.NotFound && r.Pattern == "/":
		page = views.Lost(p)
	case refused.Code == refusal.NotFound:
		page = views.Notice(p, p.T("lost.page"), sentence(refused.In(r.lang)))
	}
	if sendPage(w, r, refused.Code.Status(), page) != nil {
		http.Error(w, refused.In(r.lang), refused.Code.Status())
	}
}

// sentence gives a refusal the capital letter that it lacks, since most are shown within other text.
func sentence(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
