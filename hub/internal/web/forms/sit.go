package forms

import (
	"net/http"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/request"
)

// TakeSeat ends the lesson in a room's free seat. It leads to the room all the
// same if the guest has a seat already, or if the last one has just been taken.
func (h *Handlers) TakeSeat(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	name := h.SeatName(r, fields.Get("name"))
	for _, side := range table.Sides {
		err := h.Rooms.Act(r.Context(), r.ID, r.Guest, table.Sit{Side: side, Name: name})
		if err == nil || refusal.Of(err).Code == refusal.AlreadySeated {
			break
		} else if refusal.Of(err).Code != refusal.SeatTaken {
			return err
		}
	}
	return h.SeeOther(w, r, "r", r.ID)
}
