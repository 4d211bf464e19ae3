package web

import (
	"net/http"
	"strings"
	"time"

	"siam/game"
	"siam/hub/internal/lan"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
	"siam/views"
)

// maxCarryCode is longer than any code, and bounds what a QR code is asked to hold.
const maxCarryCode = 64

// pageChatLines keeps a talkative room's page light. The rest comes by its socket.
const pageChatLines = 10

// roomPageRoutes are a room as a browser meets it.
func (s *Server) roomPageRoutes() {
	s.page("GET /r/{id}", s.owned(s.showRoom))
	s.page("GET /w/{id}", s.owned(s.showRoom))
	s.page("GET /r/{id}/carry/{code}", s.owned(s.offerCarry))
	s.page("POST /r/{id}/carry/{code}", s.owned(s.carrySeat))
	for _, page := range []string{"/r/{id}", "/w/{id}", "/r/{id}/carry/{code}"} {
		s.api("GET "+page+"/qr.svg", s.linkAsQR)
	}
}

// showRoom changes nothing: chat apps open links to preview them.
func (s *Server) showRoom(w http.ResponseWriter, r *request) error {
	view, err := s.Rooms.View(r.Context(), r.id)
	if err != nil {
		return err
	}
	if view.Setup.Imported {
		http.Redirect(w, r.Request, s.Base.Path("r", r.id, "games", "1"), http.StatusFound)
		return nil
	}
	snapshot := view.Snapshot(r.guest, time.Now())
	page := views.Room{
		ID: r.id, Version: view.V, Board: boardOf(&view.Table, "board"), Seats: seatsOf(&view.Table), Clocks: clocksOf(&view.Table),
		Friendly: view.Setup.Friendly, Party: view.Setup.Party, WatchOnly: strings.HasPrefix(r.URL.Path, "/w/"),
		Limits:   views.RoomLimits{Name: wire.MaxName, Chat: wire.MaxChat, Levels: wire.BotLevels, Reactions: wire.Reactions},
		Snapshot: snapshot,
	}
	if older := len(snapshot.Chat) - pageChatLines; older > 0 {
		snapshot.Chat = snapshot.Chat[older:]
		page.Snapshot, page.Abridged = snapshot, true
	}
	if snapshot.You == game.Rhinos.String() {
		page.Near = game.Rhinos
	}
	return sendPage(w, r, http.StatusOK, views.RoomPage(s.pageFor(r), page))
}

func boardOf(t *table.Table, id string) views.Board {
	board := views.Board{ID: id, Position: t.Game.Position(), Rules: t.Setup.Rules}
	if steps := t.Game.Steps; len(steps) > 0 {
		board.Last = steps[len(steps)-1].Move.String()
	}
	return board
}

func seatsOf(t *table.Table) (seats [2]views.Seat) {
	for side, player := range t.Seats {
		if player != nil {
			seats[side] = seatOf(t, *player)
		}
	}
	return seats
}

// seatOf leaves a party's computer the name that the party gave it.
func seatOf(t *table.Table, player table.Player) views.Seat {
	if t.Setup.Party != "" {
		return views.Seat{Name: player.Name}
	}
	return views.Seat{Name: player.Name, Bot: player.Bot}
}

func clocksOf(t *table.Table) (clocks [2]views.ClockChoice) {
	if t.Game.Control == nil {
		return clocks
	}
	for side, control := range t.Game.Control {
		clocks[side] = views.ClockChoice{
			Initial:   time.Duration(control.InitialMs) * time.Millisecond,
			Increment: time.Duration(control.IncrementMs) * time.Millisecond,
		}
	}
	return clocks
}

// linkAsQR draws the shared address of the page that the request's path lies under.
func (s *Server) linkAsQR(w http.ResponseWriter, r *request) error {
	if err := r.readID(); err != nil {
		return err
	}
	route, _, _ := strings.Cut(r.URL.Path[1:], "/")
	segments := []string{route, r.id}
	if code := r.PathValue("code"); len(code) > maxCarryCode {
		return errCarrySpent
	} else if code != "" {
		segments = append(segments, "carry", code)
	}
	qr, err := lan.NewQR(s.pageFor(r).Shared(segments...))
	if err != nil {
		return err
	}
	// A new network brings a new address, so the code is kept only briefly.
	w.Header().Set("Cache-Control", "private, max-age=60")
	send(w, r, http.StatusOK, "image/svg+xml", []byte(qr.SVG()))
	return nil
}

var errCarrySpent = refusal.NotAllowed.New("carrySpent")

func (s *Server) offerCarry(w http.ResponseWriter, r *request) error {
	view, err := s.Rooms.View(r.Context(), r.id)
	if err != nil {
		return err
	}
	side, valid := view.CarriedSide(r.PathValue("code"), time.Now())
	if !valid {
		return s.refuseCarry(w, r, errCarrySpent)
	}
	page := s.pageFor(r)
	page.Path = "/r/" + r.id // The code stays out of the page's preview.
	return sendPage(w, r, http.StatusOK, views.Carry(page, view.Seats[side].Name, side))
}

func (s *Server) carrySeat(w http.ResponseWriter, r *request) error {
	if err := s.Rooms.Act(r.Context(), r.id, r.guest, table.Carry{Code: r.PathValue("code")}); err != nil {
		return s.refuseCarry(w, r, err)
	}
	http.Redirect(w, r.Request, s.Base.Path("r", r.id), http.StatusSeeOther)
	return nil
}

// refuseCarry leads on to the room, if the trouble is with the seat alone.
func (s *Server) refuseCarry(w http.ResponseWriter, r *request, err error) error {
	refused := refusal.Of(err)
	if refused.Code != refusal.NotAllowed && refused.Code != refusal.AlreadySeated {
		return err
	}
	return sendPage(w, r, refused.Code.Status(), views.CarryRefused(s.pageFor(r), r.id, sentence(refused.In(r.lang))))
}
