package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/time/rate"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
)

func (s *Server) roomSocket(w http.ResponseWriter, r *request) error {
	if err := s.checkSocket(r); err != nil {
		return err
	}
	visit, err := visitOf(r)
	if err != nil {
		return err
	}
	// A program learns from the HTTP status that there is no such room. A browser
	// hides that status from its page, which learns it from the close code.
	if r.Header.Get("Origin") == "" || !visit.Presence {
		if err := s.Rooms.Wake(r.Context(), r.id); err != nil {
			return err
		}
	}
	return s.serveSocket(w, r, func(conn *socket.Conn) (session, error) {
		listener, err := s.Rooms.Join(r.Context(), r.id, conn, visit)
		return &roomSession{listener: listener, limits: s.limits, addr: r.caller.Addr}, err
	})
}

func visitOf(r *request) (room.Visit, error) {
	query := r.URL.Query()
	with := strings.Split(query.Get("with"), ",")
	visit := room.Visit{
		Guest: r.guest, Lang: r.lang,
		Options: slices.Contains(with, "options"), Presence: slices.Contains(with, "presence"),
	}
	if text := query.Get("since"); text != "" {
		since, err := strconv.Atoi(text)
		if err != nil {
			return visit, refusal.BadMessage.New("malformed", "field", "since")
		}
		visit.Since = &since
	}
	return visit, nil
}

// roomSession turns one socket's messages into requests to its room.
type roomSession struct {
	listener *room.Listener
	limits   *limits
	addr     netip.Addr
	chat     *rate.Limiter // made by the first line, since most connections say none
}

func (s *roomSession) hear(message []byte) {
	request, err := wire.ReadRequest(message)
	if err == nil {
		err = s.pace(request)
	}
	if err != nil {
		s.listener.Refuse(request.Type, err)
		return
	}
	s.listener.Ask(request)
}

// pace holds back the requests that put words before other people, or fill the
// journal without playing.
func (s *roomSession) pace(request wire.Request) error {
	switch request.Type {
	case "chat", "react", "rename", "carry", "list":
	default:
		return nil
	}
	if s.chat == nil {
		s.chat = s.limits.limiter(chatRate)
	}
	if s.chat != nil && !s.chat.Allow() {
		return errTooFast
	}
	return s.limits.allow(s.addr, crowdChat)
}

func (s *roomSession) leave() { s.listener.Leave() }
