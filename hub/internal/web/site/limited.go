package site

import (
	"context"
	"errors"
	"strings"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/request"
)

const (
	recallPatience = 4 * time.Second
	recallSpan     = 30 * 24 * time.Hour
)

// Charge counts a request against the limit that its route has in the table of routes.
func (s *Site) Charge(r *request.Request) error {
	if r.Pace == nil {
		return errors.New("the route does limited work, but has no limit in the table of routes")
	}
	return s.Allow(r, r.Pace)
}

// Allow counts a request against a pace.
func (s *Site) Allow(r *request.Request, pace *limit.Pace) error {
	err := s.Limits.Allow(r.Who(), pace)
	if err != nil && s.recall(r) {
		return s.Limits.Allow(r.Who(), pace)
	}
	return err
}

// Hold takes n of a stock for a request's caller, until release.
func (s *Site) Hold(r *request.Request, stock *limit.Stock, n int) (release func(), err error) {
	release, err = s.Limits.Hold(r.Who(), stock, n)
	if err != nil && s.recall(r) {
		return s.Limits.Hold(r.Who(), stock, n)
	}
	return release, err
}

// TakeTurn waits for the caller's turn at costly work, which lasts until the request's EndTurn.
func (s *Site) TakeTurn(r *request.Request) (err error) {
	r.Turn, err = s.Limits.TakeTurn(r.Context(), r.Who())
	return err
}

// recall establishes a guest who has a room or a party in the database. They may
// have acted before a restart, on another node or from another address.
func (s *Site) recall(r *request.Request) bool {
	who := r.Who()
	if who.Guest == "" || r.Newcomer || s.Limits.Off() || s.Limits.Established(who) || s.Limits.Allow(who, limit.Recalls) != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(r.Context(), recallPatience)
	defer cancel()
	rows, err := s.Journal.CurrentOf(ctx, s.People.Of(who.Guest).Strings(), time.Now().Add(-recallSpan), 1)
	if err != nil || len(rows) == 0 && !s.hostsPartyInPath(ctx, r) {
		return false
	}
	s.Limits.Establish(who)
	return true
}

// hostsPartyInPath finds a host who has not joined, and so is in no index. In a
// cluster it finds none, since this node may not be the party's.
func (s *Site) hostsPartyInPath(ctx context.Context, r *request.Request) bool {
	ofParty := strings.Contains(r.Pattern, "/parties/{id}") || strings.Contains(r.Pattern, "/p/{id}")
	if s.Cluster != nil || !ofParty || !r.ReadID() {
		return false
	}
	is, _ := s.Parties.IsHost(ctx, r.ID, r.Guest)
	return is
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
	s.Limits.Establish(r.Who())
	return s.Rooms.Open(r.Context(), opening)
}

// OpenParty opens a party, within the route's limit.
func (s *Site) OpenParty(r *request.Request, title string) (id, key string, err error) {
	if err := s.Charge(r); err != nil {
		return "", "", err
	}
	s.Limits.Establish(r.Who())
	return s.Parties.Open(r.Context(), title, r.Guest)
}

// Command gives a party a command, within the route's limit.
func (s *Site) Command(r *request.Request, c lobby.Command) (secret string, err error) {
	if err := s.Charge(r); err != nil {
		return "", err
	}
	who := r.Who()
	c.From = who.Network()
	mayPlay := func(computers int) bool { return s.Limits.AllowN(who, limit.LoneComputers, computers) == nil }
	if secret, err = s.Parties.Act(r.Context(), r.ID, r.Guest, c, mayPlay); err != nil {
		return "", err
	}
	s.Limits.Establish(who)
	return secret, nil
}
