package web

import (
	"net/http"
	"strings"

	"siam/hub/internal/guest"
	"siam/hub/internal/room"
)

// Cluster spreads rooms and parties over several nodes.
type Cluster interface {
	// Route calls local if this node owns the stream, or if there is no such
	// stream. Otherwise it has the owner answer. It returns an error only before
	// anything has been written.
	Route(w http.ResponseWriter, r *http.Request, caller Caller, stream string, local func() error) error
	// Forwarded returns the caller of a request that another node passed on.
	Forwarded(r *http.Request) (Caller, bool)
	// Ready returns why this node cannot take players, if it cannot.
	Ready() error
}

// readID sets the request's id from the {id} in its path. A link that was
// copied out of a sentence may have brought its punctuation along.
func (r *request) readID() error {
	var wellFormed bool
	if r.id, wellFormed = guest.ReadPlace(strings.TrimRight(r.PathValue("id"), ".,;:!)")); !wellFormed {
		return room.ErrNoRoom
	}
	return nil
}

// owned is for a route that needs the live room or party {id}. It runs the
// handler on the node that has it.
func (s *Server) owned(h handler) handler {
	return func(w http.ResponseWriter, r *request) error {
		if err := r.readID(); err != nil {
			return err
		}
		if s.Cluster == nil {
			return h(w, r)
		}
		return s.Cluster.Route(w, r.Request, r.caller, r.id, func() error { return h(w, r) })
	}
}
