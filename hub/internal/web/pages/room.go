package pages

import (
	"net/http"
	"strings"
	"time"

	"siam/game"
	"siam/hub/internal/archive"
	"siam/hub/internal/refusal"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
	"siam/views"
)

// pageChatLines keeps a talkative room's page light. The rest comes by its socket.
const pageChatLines = 10

// Room shows a room, and changes nothing: chat apps open links to preview them.
func (h *Handlers) Room(w http.ResponseWriter, r *request.Request) error {
	view, err := h.Rooms.ViewAs(r.Context(), r.ID, r.Person)
	if err != nil {
		return err
	}
	if view.Setup.Imported {
		return h.Found(w, r, "r", r.ID, "games", "1")
	}
	snapshot := view.SnapshotFor(r.Person, time.Now()).Recent()
	card := view.Card().Room()
	page := views.Room{
		ID: r.ID, Version: view.V, Board: archive.BoardOf(card, "board"), Seats: archive.SeatsOf(card), Clocks: archive.ClocksOf(card),
		Friendly: view.Setup.Friendly, Party: view.Setup.Party, WatchOnly: r.Mask != nil || strings.HasPrefix(r.URL.Path, "/w/"),
		WatchID:  h.Watch.Of(watch.Subject{Room: r.ID, Party: view.Setup.Party}),
		Limits:   views.RoomLimits{Name: wire.MaxName, Chat: wire.MaxChat, Levels: wire.BotLevels, Reactions: wire.Reactions},
		Fairness: views.Fairness{FairStart: snapshot.Book > 0, Repetition: snapshot.Repetition},
		Snapshot: snapshot,
	}
	if older := len(snapshot.Chat) - pageChatLines; older > 0 {
		snapshot.Chat = snapshot.Chat[older:]
		page.Snapshot, page.Abridged = snapshot, true
	}
	page.Seated, page.KeptName = snapshot.You != "", h.KeptName(r)
	if page.Seated {
		page.Commented = snapshot.Friendly || snapshot.Learner != nil && snapshot.You == snapshot.Learner.String()
	} else {
		page.Commented = view.Playing() || len(snapshot.Moves) > 0
	}
	if snapshot.You == game.Rhinos.String() {
		page.Near = game.Rhinos
	}
	return reply.Page(w, r, http.StatusOK, views.RoomPage(h.PageFor(r), page))
}

// OfferCarry asks whether to move a seat to this device.
func (h *Handlers) OfferCarry(w http.ResponseWriter, r *request.Request) error {
	view, err := h.Rooms.View(r.Context(), r.ID)
	if err != nil {
		return err
	}
	side, valid := view.CarriedSide(r.PathValue("code"), time.Now())
	if !valid {
		return h.RefuseCarry(w, r, site.ErrCarrySpent)
	}
	page := h.PageFor(r)
	page.Path = "/r/" + r.ID // The code stays out of the page's preview.
	return reply.Page(w, r, http.StatusOK, views.Carry(page, view.Seats[side].Name, side))
}

// RefuseCarry leads on to the room, if the trouble is with the seat alone.
func (h *Handlers) RefuseCarry(w http.ResponseWriter, r *request.Request, err error) error {
	refused := refusal.Of(err)
	if refused.Code != refusal.NotAllowed && refused.Code != refusal.AlreadySeated {
		return err
	}
	return reply.Page(w, r, refused.Code.Status(), views.CarryRefused(h.PageFor(r), r.ID, reply.Sentence(refused.In(r.Lang))))
}
