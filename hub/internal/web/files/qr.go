package files

import (
	"net/http"
	"strings"

	"siam/hub/internal/lan"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
)

// longestSecret is longer than any code or key, and bounds what a QR code is asked to hold.
const longestSecret = 64

// RoomQR draws the shared address of the page that the request's path lies under.
func (h *Handlers) RoomQR(w http.ResponseWriter, r *request.Request) error {
	route, _, _ := strings.Cut(r.URL.Path[1:], "/")
	segments := []string{route, r.Mask.ApplyString(r.ID)}
	if code := r.PathValue("code"); len(code) > longestSecret {
		return site.ErrCarrySpent
	} else if code != "" {
		segments = append(segments, "carry", code)
	}
	qr, err := lan.NewQR(h.PageFor(r).Shared(segments...))
	if err != nil {
		return err
	}
	// A new network brings a new address, so the code is kept only briefly.
	w.Header().Set("Cache-Control", "private, max-age=60")
	reply.Send(w, r, http.StatusOK, "image/svg+xml", []byte(qr.SVG()))
	return nil
}

// PartyQR draws the guests' link, or with ?kind= and ?secret= a private one.
func (h *Handlers) PartyQR(w http.ResponseWriter, r *request.Request) error {
	secret := r.URL.Query().Get("secret")
	if len(secret) > longestSecret {
		return wire.Malformed("secret")
	}
	return sendPrivateQR(w, r, h.PartyLink(r, r.URL.Query().Get("kind"), secret))
}

// HomeQR draws the shared address of the home page.
func (h *Handlers) HomeQR(w http.ResponseWriter, r *request.Request) error {
	return sendPrivateQR(w, r, h.PageFor(r).Shared())
}

// LinkQR draws a link that joins browsers. It does not look the code up.
func (h *Handlers) LinkQR(w http.ResponseWriter, r *request.Request) error {
	code := r.PathValue("code")
	if len(code) > longestSecret {
		return wire.Malformed("code")
	}
	return sendPrivateQR(w, r, h.PageFor(r).Shared("link", code))
}

func sendPrivateQR(w http.ResponseWriter, r *request.Request, address string) error {
	code, err := lan.NewQR(address)
	if err != nil {
		return refusal.BadMessage.Because(err)
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.Send(w, r, http.StatusOK, "image/svg+xml", []byte(code.SVG()))
	return nil
}
