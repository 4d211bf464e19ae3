package pages

import (
	"net/http"
	"time"

	"siam/hub/internal/archive"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
	"siam/views/text"
)

// maxDelay is the longest that a stream may lag, in seconds.
const maxDelay = 900

// Embed shows a room for a frame on another site, or with ?game=N one of its finished games.
func (h *Handlers) Embed(w http.ResponseWriter, r *request.Request) error {
	return h.sendRoomScreen(w, r, views.Screen{Kind: views.EmbedScreen})
}

// Stream shows a room for a streaming program.
func (h *Handlers) Stream(w http.ResponseWriter, r *request.Request) error {
	screen, err := streamScreen(r)
	if err != nil {
		return err
	}
	return h.sendRoomScreen(w, r, screen)
}

func streamScreen(r *request.Request) (views.Screen, error) {
	delay, err := r.QueryNumber("delay", maxDelay)
	transparent := r.Query("transparent")
	return views.Screen{
		Kind: views.StreamScreen, Delay: time.Duration(delay) * time.Second, Transparent: transparent != nil && *transparent != "0",
	}, err
}

func (h *Handlers) sendRoomScreen(w http.ResponseWriter, r *request.Request, screen views.Screen) error {
	t, fixed, err := h.screenedTable(r)
	if err != nil {
		return err
	}
	// The page carries the watch-only id, even if it was asked for by the room's own.
	subject := watch.Subject{Room: t.ID, Party: t.Setup.Party}
	r.Mask, screen.WatchID, screen.Fixed = h.Watch.Mask(subject), h.Watch.Of(subject), fixed
	if fixed {
		screen.Commentary = room.CommentaryByRules(r.Context(), t)
	}
	if screen.Delay == 0 || fixed {
		snapshot, card := t.Snapshot("", time.Now()).Recent(), t.Card().Room()
		snapshot.Chat = []wire.Line{}
		screen.Snapshot, screen.Board, screen.Seats = snapshot, archive.BoardOf(card, ""), archive.SeatsOf(card)
	}
	return h.sendScreen(w, r, screen)
}

// screenedTable returns the room to show, and whether it is a game that can no longer change.
func (h *Handlers) screenedTable(r *request.Request) (t *table.Table, fixed bool, err error) {
	if number := r.Query("game"); number != nil {
		g, err := h.Archive.Game(r.Context(), r.ID, *number)
		if err != nil {
			return nil, false, err
		}
		if !g.Running() {
			return g.Alone(), true, nil
		}
	}
	view, err := h.Rooms.ViewAs(r.Context(), r.ID, r.Person)
	return &view.Table, view.Setup.Imported, err
}

// screenPage takes a frame's language and theme from its address, if that names them.
func (h *Handlers) screenPage(r *request.Request) views.Page {
	p, query := h.PageFor(r), r.URL.Query()
	if !r.Framed {
		return p
	}
	p.Lang = text.Match(query.Get("lang"), p.Lang.String())
	if theme := query.Get("theme"); theme == "light" || theme == "dark" {
		p.Theme = theme
	}
	return p
}

func (h *Handlers) sendScreen(w http.ResponseWriter, r *request.Request, screen views.Screen) error {
	p := h.screenPage(r)
	if screen.Kind == views.StreamScreen && p.Theme == "" {
		p.Theme = "dark"
	}
	return reply.Page(w, r, http.StatusOK, views.ScreenPage(p, screen))
}
