package files

import (
	"context"
	"mime"
	"net/http"
	"strings"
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

// Animation draws game {n} of a room as a GIF, once it is over.
func (h *Handlers) Animation(w http.ResponseWriter, r *request.Request) error {
	g, err := h.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil {
		return err
	}
	lang := captionLang(r)
	animation, err := g.Animation(lang)
	if err != nil {
		return err
	}
	file, err := h.draw(r, animation)
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(archive.FileName(g.Record(lang), g.Number()), ".siam") + ".gif"
	w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": name}))
	sendPicture(w, r, "image/gif", file)
	return nil
}

func (h *Handlers) sendPreview(w http.ResponseWriter, r *request.Request, scene picture.Scene) error {
	file, err := h.draw(r, scene)
	if err == nil {
		sendPicture(w, r, "image/png", file)
	}
	return err
}

func sendPicture(w http.ResponseWriter, r *request.Request, contentType string, file []byte) {
	w.Header().Set("Cache-Control", "public, max-age=60")
	reply.Send(w, r, http.StatusOK, contentType, file)
}

// draw takes a picture from the gallery, or else has it drawn within the limits.
func (h *Handlers) draw(r *request.Request, work picture.Work) ([]byte, error) {
	if file := h.gallery.Kept(work); file != nil {
		return file, nil
	}
	r.EndTurn()
	if err := h.Charge(r); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), previewWait)
	defer cancel()
	file, err := h.gallery.Draw(ctx, work)
	if err != nil && ctx.Err() != nil {
		return nil, limit.ErrServerFull
	}
	return file, err
}
