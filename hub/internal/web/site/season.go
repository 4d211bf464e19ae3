package site

import (
	"cmp"
	"strconv"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// SeasonFor returns the season that ?season names, or else the present one,
// and the games of the member that ?member names, or else nil.
func (s *Site) SeasonFor(r *request.Request) (party.Season, *lobby.MemberGames, error) {
	query := r.URL.Query()
	number, err := strconv.Atoi(cmp.Or(query.Get("season"), "0"))
	if err != nil {
		return party.Season{}, nil, wire.Malformed("season")
	}
	season, err := s.Parties.Season(r.Context(), r.ID, r.Guest, r.Who().Network(), number)
	if err != nil || !query.Has("member") {
		return season, nil, err
	}
	member, err := strconv.Atoi(query.Get("member"))
	if err != nil {
		return party.Season{}, nil, wire.Malformed("member")
	}
	games, err := season.GamesOf(lobby.MemberID(member))
	return season, games, err
}
