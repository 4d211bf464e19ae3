package pages

import (
	"net/http"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
	"siam/views"
)

// NewParty shows the form that opens a party.
func (h *Handlers) NewParty(w http.ResponseWriter, r *request.Request) error {
	return reply.Page(w, r, http.StatusOK, views.NewParty(h.PageFor(r), h.HostedParty() != ""))
}

// ToHostedParty answers the address that is short enough to type.
func (h *Handlers) ToHostedParty(w http.ResponseWriter, r *request.Request) error {
	if id := h.HostedParty(); id != "" {
		return h.SeeOther(w, r, "p", id)
	}
	return h.SeeOther(w, r, "party")
}

func (h *Handlers) partyFor(r *request.Request) (views.Party, party.Snapshot, error) {
	snapshot, err := h.Parties.Snapshot(r.Context(), r.ID, r.Guest, r.Who().Network())
	return views.Party{ID: r.ID, Title: snapshot.Title, State: snapshot.Message, Address: h.AddressFor(r, snapshot.IsHost)}, snapshot, err
}

// Lobby shows a party to a guest.
func (h *Handlers) Lobby(w http.ResponseWriter, r *request.Request) error {
	view, _, err := h.partyFor(r)
	if err != nil {
		return err
	}
	return reply.Page(w, r, http.StatusOK, views.Lobby(h.PageFor(r), view, views.MadeUpName(r.Lang), wire.FitName(r.URL.Query().Get("rejoin"))))
}

// Wall shows a party on a projector.
func (h *Handlers) Wall(w http.ResponseWriter, r *request.Request) error {
	view, snapshot, err := h.partyFor(r)
	if err != nil {
		return err
	}
	p := h.PageFor(r)
	if snapshot.IsHost {
		p.Engaged = nil // the host's own calls are not for the projector
	}
	if p.Theme == "" {
		p.Theme = "dark" // a bright page lights up the whole room
	}
	return reply.Page(w, r, http.StatusOK, views.Wall(p, view))
}

// BecomeHost follows the private link, and takes its key out of the address
// bar, which may be on the projector.
func (h *Handlers) BecomeHost(w http.ResponseWriter, r *request.Request) error {
	if _, err := h.Command(r, lobby.Command{Type: "host", Secret: r.PathValue("key")}); err != nil {
		return err
	}
	return h.SeeOther(w, r, "p", r.ID, "host")
}

// Host shows a party to its host.
func (h *Handlers) Host(w http.ResponseWriter, r *request.Request) error {
	return h.SendHost(w, r, http.StatusOK, nil)
}

// SendHost shows the party's settings in the form, or else those that were refused.
func (h *Handlers) SendHost(w http.ResponseWriter, r *request.Request, status int, form *views.PartySettings) error {
	view, snapshot, err := h.partyFor(r)
	if err != nil {
		return err
	}
	if !snapshot.IsHost {
		return site.ErrHostOnly
	}
	if form == nil {
		form = formOf(snapshot.Settings)
	}
	return reply.Page(w, r, status, views.Host(h.PageFor(r), view, *form))
}
