package forms

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// NewSeason begins a party's next season, or names one that has had no tournament.
// It also takes the forms of a member's page, which has the same route.
func (h *Handlers) NewSeason(w http.ResponseWriter, r *request.Request) error {
	form, err := r.ReadForm()
	if err != nil {
		return err
	}
	if form.Has("entry") {
		return h.creditEntry(w, r, form)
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

// creditEntry has an entry's season results count for another member or, with
// none named, for itself. It goes back to the member's page, whose query it shares.
func (h *Handlers) creditEntry(w http.ResponseWriter, r *request.Request, form url.Values) error {
	entry, err := strconv.Atoi(form.Get("entry"))
	if err != nil {
		return wire.Malformed("entry")
	}
	to, err := strconv.Atoi(cmp.Or(form.Get("to"), "0"))
	if err != nil {
		return wire.Malformed("to")
	}
	if _, err := h.Command(r, lobby.Command{Type: "credit", Member: lobby.MemberID(entry), To: lobby.MemberID(to), On: new(to != 0)}); err != nil {
		return err
	}
	return reply.Redirect(w, r, http.StatusSeeOther, h.Base.Path("p", r.ID, "season")+"?"+r.URL.Query().Encode())
}
