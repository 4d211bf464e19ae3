package api

import (
	"net/http"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// choice is the game that a channel should show.
type choice struct {
	Watch    string `json:"watch,omitzero"` // its room's watch-only id; absent if no game is on
	Pinned   bool   `json:"pinned,omitzero"`
	Followed bool   `json:"followed,omitzero"`
}

// ListedChannel chooses among the listed games.
func (h *Handlers) ListedChannel(w http.ResponseWriter, r *request.Request) error {
	games, err := h.Archive.RunningGames(r.Context(), time.Now())
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, h.choose(r, games, watch.ListedLead))
	return nil
}

// PartyChannel chooses among a party's games, for a viewer who may follow the member in ?follow=.
func (h *Handlers) PartyChannel(w http.ResponseWriter, r *request.Request) error {
	followed, err := r.QueryNumber("follow", request.AnyNumber)
	if err != nil {
		return err
	}
	games, err := h.Parties.RunningGames(r.Context(), r.ID, r.Who().Network(), lobby.MemberID(followed))
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, h.choose(r, games, watch.PartyLead))
	return nil
}

// choose favours the game whose watch-only id is in ?showing=.
func (h *Handlers) choose(r *request.Request, games []watch.Game, lead float64) choice {
	showing, _ := h.Watch.Read(r.URL.Query().Get("showing"))
	chosen, found := watch.Choose(games, showing.Room, lead)
	if !found {
		return choice{}
	}
	return choice{h.Watch.Of(watch.Subject{Room: chosen.Room, Party: r.ID}), chosen.Claim == watch.Pinned, chosen.Claim == watch.Followed}
}
