package admin

import (
	"errors"
	"net/http"

	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// deeds are what the page can say was just done.
var deeds = []string{"unlisted", "deleted", "dismissed", "closed", "barred", "unbarred"}

// done leads back to the page, unless the deed failed.
func (h *Handlers) done(w http.ResponseWriter, r *request.Request, deed string, err error) error {
	if err != nil {
		return err
	}
	h.Log.Info("an operator acted", "deed", deed, "id", r.ID)
	return reply.Redirect(w, r, http.StatusSeeOther, h.Base.Path("operator")+"?done="+deed)
}

// Unlist takes a room off the home page, where its maker cannot put it back.
func (h *Handlers) Unlist(w http.ResponseWriter, r *request.Request) error {
	err := h.Rooms.Act(r.Context(), r.ID, "", table.Delist{})
	if err == nil {
		err = h.Moderation.Dismiss(r.Context(), r.ID)
	}
	return h.done(w, r, "unlisted", err)
}

// Delete deletes a room with its games and chat. Every node notices within a second.
func (h *Handlers) Delete(w http.ResponseWriter, r *request.Request) error {
	_, err := h.Journal.Row(r.Context(), r.ID, table.Kind)
	if err == nil {
		err = errors.Join(h.Journal.Delete(r.Context(), r.ID), h.Moderation.Dismiss(r.Context(), r.ID))
	}
	if errors.Is(err, store.ErrNotFound) { // a second tap, or a page that Back has shown
		err = nil
	}
	return h.done(w, r, "deleted", err)
}

// Dismiss forgets a room's report.
func (h *Handlers) Dismiss(w http.ResponseWriter, r *request.Request) error {
	return h.done(w, r, "dismissed", h.Moderation.Dismiss(r.Context(), r.ID))
}

// CloseParty closes a party.
func (h *Handlers) CloseParty(w http.ResponseWriter, r *request.Request) error {
	return h.done(w, r, "closed", h.Parties.Shut(r.Context(), r.ID))
}

// Bar keeps a guest's rooms off the home page.
func (h *Handlers) Bar(w http.ResponseWriter, r *request.Request) error {
	who, err := postedGuest(r)
	if err == nil {
		err = h.Moderation.Bar(r.Context(), who, wire.FitName(r.PostForm.Get("name")))
	}
	return h.done(w, r, "barred", err)
}

// Unbar undoes Bar.
func (h *Handlers) Unbar(w http.ResponseWriter, r *request.Request) error {
	who, err := postedGuest(r)
	if err == nil {
		err = h.Moderation.Unbar(r.Context(), who)
	}
	return h.done(w, r, "unbarred", err)
}

func postedGuest(r *request.Request) (guest.ID, error) {
	form, err := r.ReadForm()
	id := form.Get("guest")
	if err == nil && (id == "" || id != wire.FitName(id)) {
		err = wire.Malformed("guest")
	}
	return guest.ID(id), err
}
