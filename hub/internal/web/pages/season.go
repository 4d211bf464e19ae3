package pages

import (
	"net/http"
	"slices"
	"time"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Season shows a party's season, or one member's games of it.
func (h *Handlers) Season(w http.ResponseWriter, r *request.Request) error {
	return h.SendSeason(w, r, http.StatusOK, "")
}

// SendSeason shows a season, with why the host's form was refused, if it was.
func (h *Handlers) SendSeason(w http.ResponseWriter, r *request.Request, status int, refused string) error {
	season, member, err := h.SeasonFor(r)
	if err != nil {
		return err
	}
	view := seasonView(r.ID, season)
	view.Error = refused
	if member != nil {
		return reply.Page(w, r, status, views.SeasonMemberPage(h.PageFor(r), view, memberView(season, member)))
	}
	return reply.Page(w, r, status, views.SeasonPage(h.PageFor(r), view))
}

func seasonView(id string, s party.Season) views.Season {
	view := views.Season{Party: views.Party{ID: id, Title: s.Title}, Number: s.Number, Viewer: int(s.Viewer), CanHost: s.CanHost}
	for _, each := range s.Seasons {
		view.Names = append(view.Names, each.Name)
	}
	for _, row := range s.Rows {
		line := seasonLine(row.SeasonScore)
		line.Tournaments, line.Titles = row.Tournaments, row.Titles
		view.Rows = append(view.Rows, line)
	}
	for _, t := range slices.Backward(s.Tournaments) {
		past := views.SeasonTournament{Number: t.Number, Format: string(t.Format), Ended: time.UnixMilli(t.EndedMs), Early: t.Early, NoWinner: t.Winner == 0}
		for _, place := range t.Places {
			line := seasonLine(place.SeasonScore)
			line.Bot = place.Bot > 0
			past.Places = append(past.Places, line)
		}
		view.Tournaments = append(view.Tournaments, past)
	}
	return view
}

func seasonLine(s lobby.SeasonScore) views.SeasonLine {
	return views.SeasonLine{Rank: s.Rank, Member: int(s.Member), Name: s.Name, Points: s.Points, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses}
}

func memberView(s party.Season, m *lobby.MemberGames) views.SeasonMember {
	view := views.SeasonMember{ID: int(m.ID), Name: m.Name, Bot: m.Bot > 0}
	for _, entry := range m.Entries {
		view.Entries = append(view.Entries, views.SeasonPerson{ID: int(entry.ID), Name: entry.Name})
	}
	for _, person := range s.People() {
		if person.ID != m.ID {
			view.People = append(view.People, views.SeasonPerson{ID: int(person.ID), Name: person.Name})
		}
	}
	for _, g := range slices.Backward(m.Games) {
		view.Games = append(view.Games, views.SeasonGame{Tournament: g.Tournament, Side: g.Side, Opponent: g.OpponentName, Reason: g.Reason, Score: g.Score, Room: g.Room})
	}
	return view
}
