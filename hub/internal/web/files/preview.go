package files

import (
	"context"
	"net/http"
	"time"

	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// previewWait bounds the queue for drawing: a crawler gives up soon in any case.
const previewWait = 3 * time.Second

// Preview draws a room as it stands, or with ?game=N&ply=K a moment of one of its games.
func (h *Handlers) Preview(w http.ResponseWriter, r *request.Request) error {
	scene, err := h.Archive.Scene(r.Context(), r.ID, r.Query("game"), r.Query("ply"))
	if err != nil {
		return err
	}
	preview := h.gallery.Kept(scene)
	if preview == nil {
		if err := h.Charge(r); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), previewWait)
		defer cancel()
		if preview, err = h.gallery.Draw(ctx, scene); ctx.Err() != nil && err != nil {
			return limit.ErrServerFull
		} else if err != nil {
			return err
		}
	}
	w.Header().Set("Cache-Control", "public, max-age=60")
	reply.Send(w, r, http.StatusOK, "image/png", preview)
	return nil
}
