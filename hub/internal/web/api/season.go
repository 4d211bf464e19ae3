package api

import (
	"net/http"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// Season answers with a party's season, and with one member's games if asked.
func (h *Handlers) Season(w http.ResponseWriter, r *request.Request) error {
	season, member, err := h.SeasonFor(r)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, struct {
		lobby.Season
		Member *lobby.MemberGames `json:"member,omitempty"`
	}{season.Season, member})
	return nil
}
