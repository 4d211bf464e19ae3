// Package request is an HTTP request as handlers get it: who sent it, the guest
// that its token names, and the ways to read its body.
package request

import (
	"net/http"
	"strings"

	"siam/hub/internal/guest"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/limit"
	"siam/views/text"
)

// Request is an HTTP request, with who sent it.
type Request struct {
	*http.Request
	Caller caller.Caller
	Guest  guest.ID     // empty for a program that sent no token; pages always have one
	Person guest.Person // Guest, with the ids of the browsers joined to it
	Lang   text.Lang
	ID     string      // the room or party in the path, if the route names one
	Mask   *watch.Mask // set if the path has a watch-only id, to keep ID out of the answer
	Pace   *limit.Pace // the route's own limit, if it has one

	Newcomer bool // this very request gave the guest their token
	Framed   bool // another site may frame the answer, so the request acts for no guest

	Turn func() // ends the caller's turn, if the request has one
}

// EndTurn lets the caller's next costly request start. Work that has a queue and
// a budget of its own comes after it.
func (r *Request) EndTurn() {
	if r.Turn != nil {
		r.Turn()
	}
}

// Handler answers a request, or returns an error before it has written anything.
type Handler func(w http.ResponseWriter, r *Request) error

// Who is the caller, as budgets know them.
func (r *Request) Who() limit.Who { return limit.Who{Addr: r.Caller.Addr, Guest: r.Guest} }

// ReadID sets the request's ID from the {id} in its path. A link that was
// copied out of a sentence may have brought its punctuation along.
func (r *Request) ReadID() (wellFormed bool) {
	r.ID, wellFormed = guest.ReadPlace(r.idInPath())
	return wellFormed
}

// ReadWatchID returns what the {id} in the path shows, if it is a watch-only id.
func (r *Request) ReadWatchID(ids *watch.IDs) (watch.Subject, bool) { return ids.Read(r.idInPath()) }

func (r *Request) idInPath() string { return strings.TrimRight(r.PathValue("id"), ".,;:!)_-") }

// Query returns a parameter of the URL, or nil if it is absent. An empty one is present.
func (r *Request) Query(name string) *string {
	if values := r.URL.Query()[name]; len(values) > 0 {
		return &values[0]
	}
	return nil
}
