package web

import (
	"context"
	"net/http"
	"time"

	"siam/hub/internal/picture"
	"siam/hub/internal/room"
)

// previewRate is for pictures that have to be drawn. Those that are kept cost next to nothing.
var previewRate = &pace{2, 150}

// previewWait bounds the queue for drawing: a crawler gives up soon in any case.
const previewWait = 3 * time.Second

func (s *Server) previewRoutes() {
	gallery := picture.NewGallery()
	s.api("GET /r/{id}/preview.png", func(w http.ResponseWriter, r *request) error {
		return s.sendPreview(w, r, gallery)
	})
}

// sendPreview draws a room as it stands, or with ?game=N&ply=K a moment of one of its games.
func (s *Server) sendPreview(w http.ResponseWriter, r *request, gallery *picture.Gallery) error {
	if err := r.readID(); err != nil {
		return err
	}
	t, err := room.Read(r.Context(), s.Journal, r.id)
	if err != nil {
		return err
	}
	g, query := t.Game, r.URL.Query()
	if query.Has("game") {
		if g, err = gameNumbered(&t, query.Get("game")); err != nil {
			return err
		}
	}
	scene := picture.Scene{Position: g.Start, Rules: t.Setup.Rules}
	if ply, _ := readPly(query, len(g.Steps)); ply > 0 {
		scene.Position, scene.Last = g.Steps[ply-1].Position, g.Steps[ply-1].Move
	}
	preview := gallery.Kept(scene)
	if preview == nil {
		if err := s.limits.allow(r.caller.Addr, previewRate); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), previewWait)
		defer cancel()
		if preview, err = gallery.Draw(ctx, scene); ctx.Err() != nil && err != nil {
			return errServerFull
		} else if err != nil {
			return err
		}
	}
	w.Header().Set("Cache-Control", "public, max-age=60")
	send(w, r, http.StatusOK, "image/png", preview)
	return nil
}
