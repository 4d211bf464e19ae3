package forms

import (
	"net/http"

	"siam/hub/internal/web/request"
)

// NewParty opens a party, and goes to its host page.
func (h *Handlers) NewParty(w http.ResponseWriter, r *request.Request) error {
	form, err := r.ReadForm()
	if err != nil {
		return err
	}
	id, _, err := h.OpenParty(r, form.Get("title"))
	if err != nil {
		return err
	}
	return h.SeeOther(w, r, "p", id, "host")
}
