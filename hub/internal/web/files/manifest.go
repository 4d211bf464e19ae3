package files

import (
	"fmt"
	"net/http"
	"sync"

	"siam/hub/internal/picture"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// appIcon is an icon that the manifest lists.
type appIcon struct {
	file    string
	size    int
	purpose string
}

var appIcons = []appIcon{
	{"icon-192.png", 192, "any"},
	{"icon-512.png", 512, "any"},
	{"icon-maskable.png", 512, "maskable"},
}

// Icon returns the handler of a PNG icon, which draws it when first asked.
func (*Handlers) Icon(draw func(size int) ([]byte, error), size int) request.Handler {
	return drawnOnce("image/png", func() ([]byte, error) { return draw(size) })
}

// Favicon returns the handler of the icon in a browser's tab.
func (*Handlers) Favicon() request.Handler { return drawnOnce("image/x-icon", picture.Favicon) }

// keepForADay is for files whose address has no hash, and which change only with a release.
func keepForADay(w http.ResponseWriter) { w.Header().Set("Cache-Control", "public, max-age=86400") }

func drawnOnce(contentType string, draw func() ([]byte, error)) request.Handler {
	drawn := sync.OnceValues(draw)
	return func(w http.ResponseWriter, r *request.Request) error {
		file, err := drawn()
		if err != nil {
			return err
		}
		keepForADay(w)
		reply.Send(w, r, http.StatusOK, contentType, file)
		return nil
	}
}

// Manifest describes the site to a home screen. With a code for joining
// browsers, the icon starts at the page that uses it.
func (h *Handlers) Manifest(w http.ResponseWriter, r *request.Request) error {
	var icons []map[string]string
	for _, icon := range appIcons {
		icons = append(icons, map[string]string{
			"src": h.Base.Path(icon.file), "sizes": fmt.Sprintf("%dx%[1]d", icon.size), "type": "image/png", "purpose": icon.purpose,
		})
	}
	start := h.Base.Path()
	if code := r.URL.Query().Get("code"); code != "" {
		start = h.Base.Path("home-screen", code, "start")
		w.Header().Set("Cache-Control", "no-store")
	} else {
		keepForADay(w)
	}
	w.Header().Add("Vary", "Accept-Language")
	reply.Send(w, r, http.StatusOK, "application/manifest+json", wire.Encode(map[string]any{
		"name": "Siam", "short_name": "Siam", "description": r.Lang.T("site.description"), "lang": r.Lang.String(),
		"id": h.Base.Path(), "start_url": start, "scope": h.Base.Path(), "display": "standalone",
		"background_color": "#f5ecdc", "theme_color": "#116b56", "icons": icons,
	}))
	return nil
}

// Robots leaves rooms open, since link previews obey this file too. Their
// pages ask not to be indexed instead.
func (h *Handlers) Robots(w http.ResponseWriter, r *request.Request) error {
	keepForADay(w)
	rules := fmt.Sprintf("User-agent: *\nDisallow: %s/\nDisallow: %s/\n", h.Base.Path("api"), h.Base.Path("ws"))
	reply.Send(w, r, http.StatusOK, "text/plain; charset=utf-8", []byte(rules))
	return nil
}
