package api

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
	"siam/hub/internal/room"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
)

// RoomFeed connects a player or a spectator to a room.
func (h *Handlers) RoomFeed(r *request.Request) (Joiner, error) {
	visit, err := visitOf(r)
	if err != nil {
		return nil, err
	}
	// A program learns from the HTTP status that there is no such room. A browser
	// hides that status from its page, which learns it from the close code.
	if r.Header.Get("Origin") == "" || !visit.Presence {
		if err := h.Rooms.Wake(r.Context(), r.ID); err != nil {
			return nil, err
		}
	}
	return func(conn room.Conn) (session, error) {
		listener, err := h.Rooms.Join(r.Context(), r.ID, masked(conn, r.Mask), visit)
		return &roomSession{listener: listener, site: h.Site, guest: r.Guest, who: r.Who()}, err
	}, nil
}

func visitOf(r *request.Request) (room.Visit, error) {
	query := r.URL.Query()
	with := strings.Split(query.Get("with"), ",")
	visit := room.Visit{
		Addr:  r.Who().Network(),
		Guest: r.Guest, Behind: r.Behind(), Lang: r.Lang, WatchOnly: r.Mask != nil,
		Options: slices.Contains(with, "options"), Presence: slices.Contains(with, "presence"), Commentary: slices.Contains(with, "commentary"),
		Background: slices.Contains(with, "background"), Lesson: slices.Contains(with, "lesson"), Recent: slices.Contains(with, "recent"),
	}
	if text := query.Get("since"); text != "" {
		since, err := strconv.Atoi(text)
		if err != nil {
			return visit, wire.Malformed("since")
		}
		visit.Since = &since
	}
	return visit, nil
}

// roomSession turns one connection's messages into requests to its room.
type roomSession struct {
	listener *room.Listener
	site     *site.Site
	guest    guest.ID
	who      limit.Who
	chat     *rate.Limiter // made by the first line, since most connections say none
}

func (s *roomSession) hear(message []byte) {
	asked, err := room.ReadRequest(message)
	if err == nil {
		err = s.charge(asked.Pace)
	}
	if err == nil && asked.Lists() {
		err = s.checkMayList()
	}
	if err != nil {
		s.listener.Refuse(asked, err)
		return
	}
	s.listener.Ask(asked)
}

// barLookup bounds the wait to learn whether the operator has barred a guest.
const barLookup = 5 * time.Second

func (s *roomSession) checkMayList() error {
	ctx, cancel := context.WithTimeout(context.Background(), barLookup)
	defer cancel()
	return s.site.Moderation.CheckMayList(ctx, s.site.People.Of(s.guest))
}

// charge counts a request against its pace, for the connection and for its address.
func (s *roomSession) charge(pace room.Pace) error {
	if pace == room.Unpaced {
		return nil
	}
	if s.chat == nil {
		s.chat = s.site.Limits.Limiter(limit.Chat)
	}
	if s.chat != nil && !s.chat.Allow() {
		return limit.ErrTooFast
	}
	return s.site.Limits.Allow(s.who, limit.AddressChat)
}

func (s *roomSession) leave() { s.listener.Leave() }
