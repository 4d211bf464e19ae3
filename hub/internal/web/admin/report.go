package admin

import (
	"errors"
	"net/http"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Report asks a visitor whether to report a listed room, and does so when they post the form.
func (h *Handlers) Report(w http.ResponseWriter, r *request.Request) error {
	card, err := h.Archive.ListedGame(r.Context(), r.ID)
	sent := r.Method == http.MethodPost
	switch {
	case errors.Is(err, room.ErrNoRoom):
		return refusal.NotFound.Saying("operator.notListed")
	case err == nil && sent:
		err = h.Moderation.Report(r.Context(), r.ID)
	}
	if err != nil {
		return err
	}
	return reply.Page(w, r, http.StatusOK, views.Report(h.PageFor(r), card, sent))
}
