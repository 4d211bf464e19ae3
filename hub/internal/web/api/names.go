package api

import (
	"net/http"

	"siam/hub/internal/web/request"
)

// KeepName stores the name under which the pages seat a person, in any of their browsers.
func (h *Handlers) KeepName(w http.ResponseWriter, r *request.Request) error {
	var body struct {
		Name string `json:"name"`
	}
	if err := r.ReadJSON(&body); err != nil {
		return err
	}
	if err := h.People.SetName(r.Context(), r.Person, body.Name); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
