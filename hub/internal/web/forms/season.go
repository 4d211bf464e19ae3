package forms

import (
	"net/http"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// NewSeason begins a party's next season, or names one that has had no tournament.
func (h *Handlers) NewSeason(w http.ResponseWriter, r *request.Request) error {
	form, err := r.ReadForm()
	if err != nil {
		return err
	}
	switch _, err := h.Command(r, lobby.Command{Type: "season", Name: form.Get("name")}); {
	case err == nil:
		// The empty fragment keeps the browser from carrying over the form's own.
		return reply.Redirect(w, r, http.StatusSeeOther, h.Base.Path("p", r.ID, "season")+"#")
	case refusal.Of(err).Code == refusal.NotAllowed:
		return err // the page would have no form to say it in
	default:
		refused := h.RefusalFor(w, r, err)
		return h.pages.SendSeason(w, r, refused.Code.Status(), refused.In(r.Lang))
	}
}
