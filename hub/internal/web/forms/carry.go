package forms

import (
	"net/http"

	"siam/hub/internal/room/table"
	"siam/hub/internal/web/request"
)

// CarrySeat moves a seat to the device that posts its code.
func (h *Handlers) CarrySeat(w http.ResponseWriter, r *request.Request) error {
	if err := h.Rooms.Act(r.Context(), r.ID, r.Guest, table.Carry{Code: r.PathValue("code")}); err != nil {
		return h.pages.RefuseCarry(w, r, err)
	}
	return h.SeeOther(w, r, "r", r.ID)
}
