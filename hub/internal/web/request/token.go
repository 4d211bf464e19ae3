package request

import (
	"net/http"
	"strings"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/views/link"
)

const (
	tokenCookie = "siam_token"
	// cookieLife, in seconds, is the most that browsers allow. Every page renews it.
	cookieLife = 400 * 24 * 60 * 60
)

// Identify reads a program's token, or else a browser's. Other kinds of
// Authorization belong to a proxy that asks for a password.
func (r *Request) Identify() error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		r.Guest, _ = guest.FromToken(r.cookieToken())
		return nil
	}
	var wellFormed bool
	if r.Guest, wellFormed = guest.FromToken(strings.TrimSpace(token)); !wellFormed {
		return refusal.BadToken.New("badToken")
	}
	return nil
}

// Behind returns the guest whose browser asks for a frame, if it says. The request does not act for them.
func (r *Request) Behind() (id guest.ID) {
	if r.Framed {
		id, _ = guest.FromToken(r.cookieToken())
	}
	return id
}

// cookieToken returns the browser's token, or "" if it has none that is sound.
func (r *Request) cookieToken() string {
	for _, cookie := range r.CookiesNamed(tokenCookie) {
		if _, wellFormed := guest.FromToken(cookie.Value); wellFormed {
			return cookie.Value
		}
	}
	return ""
}

// Welcome gives a browser a token, or renews the one that it has.
func (r *Request) Welcome(w http.ResponseWriter, base link.Base) {
	token := r.cookieToken()
	if token == "" {
		if r.Guest != "" {
			return
		}
		token, r.Newcomer = guest.NewToken(), true
		r.Guest, _ = guest.FromToken(token)
		r.Person = guest.Alone(r.Guest)
		// A node that the request is passed on to must meet the same guest.
		r.AddCookie(&http.Cookie{Name: tokenCookie, Value: token})
	}
	r.setToken(w, base, token)
}

// ReplaceToken gives a browser a new token for its next requests.
func (r *Request) ReplaceToken(w http.ResponseWriter, base link.Base) {
	w.Header().Del("Set-Cookie")
	r.setToken(w, base, guest.NewToken())
}

func (r *Request) setToken(w http.ResponseWriter, base link.Base, token string) {
	http.SetCookie(w, &http.Cookie{
		Name: tokenCookie, Value: token, Path: base.Path(), MaxAge: cookieLife,
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// Over plain http a browser would never send a Secure cookie back.
		Secure: r.Caller.Scheme == "https",
	})
}
