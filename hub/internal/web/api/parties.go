package api

import (
	"encoding/json"
	"net/http"
	"net/netip"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
)

// CreateParty opens a party, and answers with its links.
func (h *Handlers) CreateParty(w http.ResponseWriter, r *request.Request) error {
	var asked struct {
		Title string `json:"title"`
	}
	body, err := r.ReadBody()
	if err == nil {
		err = wire.DecodeOptional(body, &asked)
	}
	if err != nil {
		return err
	}
	id, key, err := h.OpenParty(r, asked.Title)
	if err != nil {
		return err
	}
	p := h.PageFor(r)
	w.Header().Set("Location", p.URL("p", id))
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusCreated, map[string]string{"id": id, "url": p.Shared("p", id), "hostUrl": p.Shared("p", id, "host", key)})
	return nil
}

// PartySnapshot answers with a party as the guest may see it.
func (h *Handlers) PartySnapshot(w http.ResponseWriter, r *request.Request) error {
	snapshot, err := h.Parties.Snapshot(r.Context(), r.ID, r.Guest, r.Who().Network())
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, json.RawMessage(snapshot.Message))
	return nil
}

// PartyCommand gives a party one command.
func (h *Handlers) PartyCommand(w http.ResponseWriter, r *request.Request) error {
	body, err := r.ReadBody()
	if err != nil {
		return err
	}
	c, err := lobby.ReadCommand(body)
	if err != nil {
		return err
	}
	var answer struct {
		Secret string `json:"secret,omitzero"`
		URL    string `json:"url,omitzero"` // the link that uses the secret
	}
	if answer.Secret, err = h.Command(r, c); err != nil {
		return err
	}
	if answer.Secret != "" {
		answer.URL = h.PartyLink(r, c.Type, answer.Secret)
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// PartyAddress answers with how guests get to a party.
func (h *Handlers) PartyAddress(w http.ResponseWriter, r *request.Request) error {
	isHost, err := h.Parties.IsHost(r.Context(), r.ID, r.Guest)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, h.AddressFor(r, isHost))
	return nil
}

// ChooseAddress lets the host pick which of the machine's addresses is shared.
func (h *Handlers) ChooseAddress(w http.ResponseWriter, r *request.Request) error {
	if isHost, err := h.Parties.IsHost(r.Context(), r.ID, r.Guest); err != nil {
		return err
	} else if !isHost {
		return site.ErrHostOnly
	}
	var asked struct {
		Addr string `json:"addr"`
	}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	addr, _ := netip.ParseAddr(asked.Addr) // one that is malformed is no candidate
	if beacon := h.BeaconOf(r.ID); beacon == nil || !beacon.Choose(addr) {
		return refusal.NotFound.Saying("partyrefusal.noAddress")
	}
	reply.JSON(w, r, http.StatusOK, h.AddressFor(r, true))
	return nil
}
