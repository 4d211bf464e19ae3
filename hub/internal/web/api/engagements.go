package api

import (
	"net/http"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// Engagements answers with the rooms and parties that may call the guest.
func (h *Handlers) Engagements(w http.ResponseWriter, r *request.Request) error {
	engagements, err := h.Archive.EngagementsOf(r.Context(), r.Person, "")
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, engagements)
	return nil
}
