package pages

import (
	"net/http"

	"siam/hub/internal/commentary"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Replay shows game {n} of a room, at the move in ?ply=.
func (h *Handlers) Replay(w http.ResponseWriter, r *request.Request) error {
	g, err := h.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil {
		return err
	}
	if g.Running() {
		// Only the room knows who may have aids and advice while its game runs.
		return h.Found(w, r, "r", r.ID)
	}
	replay := g.Replay(r.Person, r.Lang, r.Query("ply"))
	replay.WatchID = h.Watch.Of(g.Subject())
	played := commentary.Game{Rules: replay.Record.Rules, Positions: replay.Positions, Moves: replay.Record.Moves, Limit: table.MaxPlies}
	r.EndTurn() // the engine has a queue of its own
	replay.Remarks = commentary.Remarks(played, 0, h.Bots.Prover(r.Context(), played.Rules, len(played.Moves)))
	if err := h.TakeTurn(r); err != nil {
		return err
	}
	return reply.Page(w, r, http.StatusOK, views.ReplayPage(h.PageFor(r), replay))
}

// Import shows the form that takes a record.
func (h *Handlers) Import(w http.ResponseWriter, r *request.Request) error {
	return reply.Page(w, r, http.StatusOK, views.ImportPage(h.PageFor(r), views.Import{MaxBytes: request.MaxBody}))
}
