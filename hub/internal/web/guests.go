package web

import (
	"net/http"
	"strings"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

const (
	tokenCookie = "siam_token"
	// cookieLife, in seconds, is the most that browsers allow. Every page renews it.
	cookieLife = 400 * 24 * 60 * 60
)

// identify reads a program's token, or else a browser's. Other kinds of
// Authorization belong to a proxy that asks for a password.
func (r *request) identify() error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		r.guest, _ = guest.FromToken(r.cookieToken())
		return nil
	}
	var wellFormed bool
	if r.guest, wellFormed = guest.FromToken(strings.TrimSpace(token)); !wellFormed {
		return refusal.BadToken.New("badToken")
	}
	return nil
}

// cookieToken returns the browser's token, or "" if it has none that is sound.
func (r *request) cookieToken() string {
	for _, cookie := range r.CookiesNamed(tokenCookie) {
		if _, wellFormed := guest.FromToken(cookie.Value); wellFormed {
			return cookie.Value
		}
	}
	return ""
}

// welcome gives a browser a token, or renews the one that it has.
func (s *Server) welcome(w http.ResponseWriter, r *request) {
	token := r.cookieToken()
	if token == "" {
		if r.guest != "" {
			return
		}
		token = guest.NewToken()
		r.guest, _ = guest.FromToken(token)
		// A node that the request is passed on to must meet the same guest.
		r.AddCookie(&http.Cookie{Name: tokenCookie, Value: token})
	}
	http.SetCookie(w, &http.Cookie{
		Name: tokenCookie, Value: token, Path: s.Base.Path(), MaxAge: cookieLife,
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// Over plain http a browser would never send a Secure cookie back.
		Secure: r.caller.Scheme == "https",
	})
}

func createGuest(w http.ResponseWriter, r *request) error {
	w.Header().Set("Cache-Control", "no-store")
	sendJSON(w, r, http.StatusCreated, map[string]string{"token": guest.NewToken()})
	return nil
}
