package web

import (
	"bytes"
	"encoding/json"
	"net/http"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// partyRate is the pace of commands to parties from one address. A round of 200
// guests behind it takes 200.
var partyRate = &pace{50, 1500}

func (s *Server) partyRoutes() {
	s.api("POST /api/parties", s.createParty)
	s.api("GET /api/parties/{id}", s.inParty(s.partySnapshot))
	s.api("POST /api/parties/{id}/commands", s.inParty(s.partyCommand))
	s.api("GET /api/parties/{id}/address", s.inParty(s.partyAddress))
	s.api("POST /api/parties/{id}/address", s.inParty(s.chooseAddress))
	s.api("GET /ws/parties/{id}", s.inParty(s.partySocket))

	s.page("GET /party", s.newPartyPage)
	s.page("POST /party", s.submitNewParty)
	s.page("GET /p", s.toHostedParty)
	s.page("GET /p/{id}", s.inParty(s.lobbyPage))
	s.page("GET /p/{id}/wall", s.inParty(s.wallPage))
	s.page("GET /p/{id}/host", s.inParty(s.hostPage))
	s.page("POST /p/{id}/host", s.inParty(s.submitSettings))
	s.page("GET /p/{id}/host/{key}", s.inParty(s.becomeHost))
	s.page("GET /p/{id}/standings.csv", s.inParty(s.standings))
	s.api("GET /p/{id}/qr.svg", s.inParty(s.partyQR))
}

// inParty is owned, for a route whose {id} is a party's.
func (s *Server) inParty(h handler) handler {
	return func(w http.ResponseWriter, r *request) error {
		if r.readID() != nil {
			return party.ErrNoParty
		}
		return s.owned(h)(w, r)
	}
}

// openParty opens a party, within the limit on how fast an address may.
func (s *Server) openParty(r *request, title string) (id, key string, err error) {
	if err := s.limits.allow(r.caller.Addr, openingRate); err != nil {
		return "", "", err
	}
	return s.Parties.Open(r.Context(), title, r.guest)
}

func (s *Server) createParty(w http.ResponseWriter, r *request) error {
	var asked struct {
		Title string `json:"title"`
	}
	body, err := r.body()
	if err == nil && len(bytes.TrimSpace(body)) > 0 {
		err = wire.Decode(body, &asked)
	}
	if err != nil {
		return err
	}
	id, key, err := s.openParty(r, asked.Title)
	if err != nil {
		return err
	}
	p := s.pageFor(r)
	w.Header().Set("Location", p.URL("p", id))
	w.Header().Set("Cache-Control", "no-store")
	sendJSON(w, r, http.StatusCreated, map[string]string{"id": id, "url": p.Shared("p", id), "hostUrl": p.Shared("p", id, "host", key)})
	return nil
}

func (s *Server) partySnapshot(w http.ResponseWriter, r *request) error {
	snapshot, err := s.Parties.Snapshot(r.Context(), r.id, r.guest)
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, json.RawMessage(snapshot.Message))
	return nil
}

// command gives a party a command, within the limit on how fast an address may.
func (s *Server) command(r *request, c lobby.Command) (secret string, err error) {
	if err := s.limits.allow(r.caller.Addr, partyRate); err != nil {
		return "", err
	}
	return s.Parties.Act(r.Context(), r.id, r.guest, c)
}

func (s *Server) partyCommand(w http.ResponseWriter, r *request) error {
	body, err := r.body()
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
	if answer.Secret, err = s.command(r, c); err != nil {
		return err
	}
	if answer.Secret != "" {
		answer.URL = s.partyLink(r, c.Type, answer.Secret)
	}
	w.Header().Set("Cache-Control", "no-store")
	sendJSON(w, r, http.StatusOK, answer)
	return nil
}

func (s *Server) partySocket(w http.ResponseWriter, r *request) error {
	if err := s.checkSocket(r); err != nil {
		return err
	}
	// A program learns from the HTTP status that there is no such party, and a page from the close code.
	if r.Header.Get("Origin") == "" {
		if err := s.Parties.Wake(r.Context(), r.id); err != nil {
			return err
		}
	}
	return s.serveSocket(w, r, func(conn *socket.Conn) (session, error) {
		listener, err := s.Parties.Join(r.Context(), r.id, conn, r.guest, r.URL.Query().Get("with") == "boards")
		return &partySession{listener, conn, r.lang}, err
	})
}

// partySession is a socket that only listens. Commands come by HTTP, where each has its own answer.
type partySession struct {
	listener *party.Listener
	conn     *socket.Conn
	lang     text.Lang
}

func (s *partySession) hear(message []byte) {
	if request, _ := wire.ReadRequest(message); request.Type == "ping" {
		s.conn.Send([]byte(`{"type":"pong"}`))
		return
	}
	s.conn.Send(wire.Encode(wire.ErrorFor("", refusal.BadMessage.Saying("partyrefusal.listensOnly"), s.lang)))
}

func (s *partySession) leave() { s.listener.Leave() }
