package api

import (
	"net/http"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// RejoinPlace answers with the member whose place a rejoin code gives.
func (h *Handlers) RejoinPlace(w http.ResponseWriter, r *request.Request) error {
	var asked struct {
		Secret string `json:"secret"`
	}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	member, err := h.Parties.PlaceOf(r.Context(), r.ID, r.Guest, r.Who().Network(), asked.Secret)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, map[string]any{"member": member})
	return nil
}
