package web

import (
	"net/http"
	"strings"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
)

// cookieTrial marks a form that is posted a second time, to see whether the browser has kept its cookie.
const cookieTrial = "cookie-trial"

// isFormWithoutCookie reports whether a browser posts a form with no token. Every
// page gives one, so it blocks cookies or has just cleared them. What the form
// made would belong to nobody.
func isFormWithoutCookie(r *request.Request) bool {
	return r.Guest == "" && r.Method == http.MethodPost && r.Header.Get("Origin") != "" && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// tryCookie gives a browser a token and has it post its form again, once.
func (s *Server) tryCookie(w http.ResponseWriter, r *request.Request) error {
	query := r.URL.Query()
	if query.Has(cookieTrial) {
		return site.ErrNoCookies
	}
	query.Set(cookieTrial, "1")
	r.Welcome(w, s.Base)
	return reply.Redirect(w, r, http.StatusTemporaryRedirect, string(s.Base)+r.URL.EscapedPath()+"?"+query.Encode())
}
