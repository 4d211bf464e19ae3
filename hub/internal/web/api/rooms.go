package api

import (
	"net/http"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// CreateGuest gives a program a token.
func (*Handlers) CreateGuest(w http.ResponseWriter, r *request.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusCreated, map[string]string{"token": guest.NewToken()})
	return nil
}

// CreateRoom opens a room with both seats free.
func (h *Handlers) CreateRoom(w http.ResponseWriter, r *request.Request) error {
	body, err := r.ReadBody()
	if err != nil {
		return err
	}
	asked, err := wire.ReadNewRoom(body)
	if err != nil {
		return err
	}
	id, err := h.OpenRoom(r, table.Opening{Setup: table.SetupOf(asked, r.Guest)})
	if err != nil {
		return err
	}
	w.Header().Set("Location", h.Base.Path("r", id))
	reply.JSON(w, r, http.StatusCreated, map[string]string{"id": id, "url": h.PageFor(r).Shared("r", id)})
	return nil
}

// RoomSnapshot answers with a room as the guest may see it.
func (h *Handlers) RoomSnapshot(w http.ResponseWriter, r *request.Request) error {
	view, err := h.Rooms.ViewAs(r.Context(), r.ID, r.Person)
	if err != nil {
		return err
	}
	if view.Setup.Party != "" && view.Playing() {
		// The room can be shown, whatever has become of its party.
		_ = h.Parties.Attend(r.Context(), view.Setup.Party, r.Who().Network())
	}
	reply.JSON(w, r, http.StatusOK, view.SnapshotFor(r.Person, time.Now()))
	return nil
}
