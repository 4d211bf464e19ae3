package files

import (
	"context"
	"net/http"
	"time"

	"siam/hub/internal/archive"
	"siam/hub/internal/picture"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views/text"
)

// previewWait bounds the queue for drawing: a crawler gives up soon in any case.
const previewWait = 3 * time.Second

// Preview draws a room as it stands, or with ?game=N&ply=K a moment of one of its games.
// With ?invitation it adds who invites, and to what.
func (h *Handlers) Preview(w http.ResponseWriter, r *request.Request) (err error) {
	var scene picture.Scene
	if r.Query("invitation") != nil {
		scene, err = h.Archive.InvitationScene(r.Context(), r.ID, captionLang(r))
	} else {
		scene, err = h.Archive.Scene(r.Context(), r.ID, r.Query("game"), r.Query("ply"))
	}
	if err != nil {
		return err
	}
	return h.sendPreview(w, r, scene)
}

// HomePreview draws the picture of the home page's link.
func (h *Handlers) HomePreview(w http.ResponseWriter, r *request.Request) error {
	return h.sendPreview(w, r, archive.HomeScene(captionLang(r)))
}

// PartyPreview draws the picture of a party's link.
func (h *Handlers) PartyPreview(w http.ResponseWriter, r *request.Request) error {
	scene, err := h.Archive.PartyScene(r.Context(), r.ID, captionLang(r))
	if err != nil {
		return err
	}
	return h.sendPreview(w, r, scene)
}

// captionLang comes from the address alone, since caches share a picture among readers.
func captionLang(r *request.Request) text.Lang { return text.Match(r.URL.Query().Get("lang"), "") }

func (h *Handlers) sendPreview(w http.ResponseWriter, r *request.Request, scene picture.Scene) (err error) {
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
