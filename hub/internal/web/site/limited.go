package site

import (
	"errors"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/request"
)

// Charge counts a request against the limit that its route has in the table of routes.
func (s *Site) Charge(r *request.Request) error {
	if r.Pace == nil {
		return errors.New("the route does limited work, but has no limit in the table of routes")
	}
	return s.Limits.Allow(r.Caller.Addr, r.Pace)
}

// OpenRoom opens a room, within the route's limit.
func (s *Site) OpenRoom(r *request.Request, opening table.Opening) (string, error) {
	if err := s.Charge(r); err != nil {
		return "", err
	}
	if opening.Listed {
		if err := s.Moderation.CheckMayList(r.Context(), r.Person); err != nil {
			return "", err
		}
	}
	return s.Rooms.Open(r.Context(), opening)
}

// OpenParty opens a party, within the route's limit.
func (s *Site) OpenParty(r *request.Request, title string) (id, key string, err error) {
	if err := s.Charge(r); err != nil {
		return "", "", err
	}
	return s.Parties.Open(r.Context(), title, r.Guest)
}

// Command gives a party a command, within the route's limit.
func (s *Site) Command(r *request.Request, c lobby.Command) (secret string, err error) {
	if err := s.Charge(r); err != nil {
		return "", err
	}
	return s.Parties.Act(r.Context(), r.ID, r.Guest, c)
}
