package web

import (
	"fmt"
	"net/http"
	"sync"

	"siam/hub/internal/picture"
	"siam/hub/internal/wire"
)

// appIcon is an icon that the manifest lists.
type appIcon struct {
	file    string
	size    int
	purpose string
	draw    func(size int) ([]byte, error)
}

var appIcons = []appIcon{
	{"icon-192.png", 192, "any", picture.Icon},
	{"icon-512.png", 512, "any", picture.Icon},
	{"icon-maskable.png", 512, "maskable", picture.FullIcon},
}

// manifestRoutes are the files that browsers, home screens and crawlers ask for by themselves.
func (s *Server) manifestRoutes() {
	s.api("GET /manifest.webmanifest", s.sendManifest)
	s.api("GET /robots.txt", s.sendRobots)
	s.api("GET /favicon.ico", drawnOnce("image/x-icon", picture.Favicon))
	s.api("GET /apple-touch-icon.png", drawnOnce("image/png", func() ([]byte, error) { return picture.FullIcon(180) }))
	for _, icon := range appIcons {
		s.api("GET /"+icon.file, drawnOnce("image/png", func() ([]byte, error) { return icon.draw(icon.size) }))
	}
}

// keepForADay is for files whose address has no hash, and which change only with a release.
func keepForADay(w http.ResponseWriter) { w.Header().Set("Cache-Control", "public, max-age=86400") }

func drawnOnce(contentType string, draw func() ([]byte, error)) handler {
	drawn := sync.OnceValues(draw)
	return func(w http.ResponseWriter, r *request) error {
		file, err := drawn()
		if err != nil {
			return err
		}
		keepForADay(w)
		send(w, r, http.StatusOK, contentType, file)
		return nil
	}
}

func (s *Server) sendManifest(w http.ResponseWriter, r *request) error {
	var icons []map[string]string
	for _, icon := range appIcons {
		icons = append(icons, map[string]string{
			"src": s.Base.Path(icon.file), "sizes": fmt.Sprintf("%dx%[1]d", icon.size), "type": "image/png", "purpose": icon.purpose,
		})
	}
	keepForADay(w)
	w.Header().Add("Vary", "Accept-Language")
	send(w, r, http.StatusOK, "application/manifest+json", wire.Encode(map[string]any{
		"name": "Siam", "short_name": "Siam", "description": r.lang.T("site.description"), "lang": r.lang.String(),
		"start_url": s.Base.Path(), "scope": s.Base.Path(), "display": "standalone",
		"background_color": "#f5ecdc", "theme_color": "#116b56", "icons": icons,
	}))
	return nil
}

// sendRobots leaves rooms open, since link previews obey this file too. Their
// pages ask not to be indexed instead.
func (s *Server) sendRobots(w http.ResponseWriter, r *request) error {
	keepForADay(w)
	rules := fmt.Sprintf("User-agent: *\nDisallow: %s/\nDisallow: %s/\n", s.Base.Path("api"), s.Base.Path("ws"))
	send(w, r, http.StatusOK, "text/plain; charset=utf-8", []byte(rules))
	return nil
}
