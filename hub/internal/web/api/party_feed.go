package api

import (
	"slices"
	"strings"

	"siam/hub/internal/party"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// PartyFeed connects a listener to a party.
func (h *Handlers) PartyFeed(r *request.Request) (Joiner, error) {
	// A program learns from the HTTP status that there is no such party, and a page from the close code.
	if r.Header.Get("Origin") == "" {
		if err := h.Parties.Wake(r.Context(), r.ID); err != nil {
			return nil, err
		}
	}
	asked := strings.Split(r.URL.Query().Get("with"), ",")
	with := party.With{Changes: slices.Contains(asked, "changes"), Boards: slices.Contains(asked, "boards"), TopBoards: slices.Contains(asked, "topBoards")}
	if !h.Limits.Off() {
		with.From = r.Who().Network()
	}
	return func(conn room.Conn) (session, error) {
		listener, err := h.Parties.Join(r.Context(), r.ID, conn, r.Guest, with)
		return &partySession{listener, conn, r.Lang}, err
	}, nil
}

// partySession is a connection that only listens. Commands come by HTTP, where each has its own answer.
type partySession struct {
	listener *party.Listener
	conn     room.Conn
	lang     text.Lang
}

func (s *partySession) hear(message []byte) {
	if asked, _ := room.ReadRequest(message); asked.Type == "ping" {
		s.conn.Send([]byte(`{"type":"pong"}`))
		return
	}
	s.conn.Send(wire.Encode(wire.ErrorFor("", refusal.BadMessage.Saying("partyrefusal.listensOnly"), s.lang)))
}

func (s *partySession) leave() { s.listener.Leave() }
