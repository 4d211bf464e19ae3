package web

import (
	"net/http"
	"strings"

	"siam/hub/internal/guest"
	"siam/hub/internal/people"
	"siam/hub/internal/web/request"
)

// openToCutOff lists the routes by which a cut-off browser undoes a join or starts afresh.
var openToCutOff = map[string]bool{
	"POST /api/guests":                   true,
	"GET /api/guests/joins":              true,
	"POST /api/guests/joins/{join}/undo": true,
	"POST /browsers/joins/{join}/undo":   true,
	"POST /browsers/afresh":              true,
}

// recognise finds a request's person, and refuses a token that has been cut off.
func (s *Server) recognise(g guard, r *request.Request) error {
	r.Person = s.People.Of(r.Guest)
	switch {
	case !r.Person.CutOff:
		s.People.See(r.Guest)
	case g == asAPI && r.Method == http.MethodGet && !strings.HasPrefix(r.URL.Path, "/api/") && !strings.HasPrefix(r.URL.Path, "/ws/"):
		r.Guest, r.Person = "", guest.Person{} // the page that tells of it needs its icons
	case !openToCutOff[r.Pattern]:
		return people.ErrCutOff
	}
	return nil
}
