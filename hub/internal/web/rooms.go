package web

import (
	"net/http"
	"time"

	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// roomRoutes are the protocol that programs rely on.
func (s *Server) roomRoutes() {
	s.api("POST /api/guests", createGuest)
	s.api("POST /api/rooms", s.createRoom)
	s.api("GET /api/rooms/{id}", s.owned(s.snapshot))
	s.api("POST /api/moves", legalMoves)
	s.api("GET /ws/{id}", s.owned(s.roomSocket))
}

func (s *Server) createRoom(w http.ResponseWriter, r *request) error {
	body, err := r.body()
	if err != nil {
		return err
	}
	asked, err := wire.ReadNewRoom(body)
	if err != nil {
		return err
	}
	id, err := s.openRoom(r, table.Opening{Setup: table.SetupOf(asked, r.guest)})
	if err != nil {
		return err
	}
	w.Header().Set("Location", s.Base.Path("r", id))
	sendJSON(w, r, http.StatusCreated, map[string]string{"id": id, "url": s.pageFor(r).Shared("r", id)})
	return nil
}

// openRoom opens a room, within the limit on how fast an address may.
func (s *Server) openRoom(r *request, opening table.Opening) (string, error) {
	if err := s.limits.allow(r.caller.Addr, openingRate); err != nil {
		return "", err
	}
	return s.Rooms.Open(r.Context(), opening)
}

func (s *Server) snapshot(w http.ResponseWriter, r *request) error {
	view, err := s.Rooms.View(r.Context(), r.id)
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, view.Snapshot(r.guest, time.Now()))
	return nil
}

func legalMoves(w http.ResponseWriter, r *request) error {
	question, err := r.question()
	if err != nil {
		return err
	}
	moves, err := wire.MovesOf(question.Rules, *question.Position, r.lang)
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, moves)
	return nil
}
