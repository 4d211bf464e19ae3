// Package admin answers the operator's page and its forms, and the reports of visitors.
package admin

import (
	"net/http"
	"strings"
	"sync"
	"time"

	"siam/hub/internal/operator"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/views"
)

const sessionCookie = "siam_operator"

var errInTheClear = refusal.NotAllowed.Saying("operator.inTheClear")

// Handlers has a method for each route.
type Handlers struct {
	*site.Site
	access  operator.Access
	started time.Time
	backing sync.Mutex // held while a backup is made and sent
}

// New returns the handlers of a site.
func New(shared *site.Site) *Handlers {
	return &Handlers{Site: shared, access: operator.AccessTo(shared.Journal), started: time.Now()}
}

// checkPrivate refuses a connection that others on a network could read. A proxy on
// this machine also comes from loopback, and shows itself by its headers or its host name.
func checkPrivate(w http.ResponseWriter, r *request.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	proxied := r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded")+r.Header.Get("X-Real-Ip") != ""
	// The scheme may be only that of the public URL, which a proxy can serve in the clear too.
	encrypted := r.Caller.Scheme == "https" && !strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "http")
	if encrypted || r.Caller.Addr.IsLoopback() && r.Caller.OnServer() && !proxied {
		return nil
	}
	return errInTheClear
}

func sessionOf(r *request.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Admit refuses a request that is not the operator's.
func (h *Handlers) Admit(w http.ResponseWriter, r *request.Request) error {
	if err := checkPrivate(w, r); err != nil {
		return err
	}
	return h.access.Check(r.Context(), sessionOf(r))
}

// OfferAccess asks before it uses a link up, since chat apps open links to preview them.
func (h *Handlers) OfferAccess(w http.ResponseWriter, r *request.Request) error {
	if err := checkPrivate(w, r); err != nil {
		return err
	}
	if err := h.access.CheckLink(r.Context(), r.PathValue("code")); err != nil {
		return h.orSignedIn(w, r, err)
	}
	page := h.PageFor(r)
	page.Path = "/" // The code stays out of the page's preview.
	return reply.Page(w, r, http.StatusOK, views.OperatorLink(page))
}

// SignIn uses a link up, and gives its browser the operator's page.
func (h *Handlers) SignIn(w http.ResponseWriter, r *request.Request) error {
	if err := checkPrivate(w, r); err != nil {
		return err
	}
	token, err := h.access.SignIn(r.Context(), r.PathValue("code"))
	if err != nil {
		return h.orSignedIn(w, r, err)
	}
	h.setSession(w, r, token, operator.SessionLife)
	h.Log.Info("an operator signed in")
	return h.SeeOther(w, r, "operator")
}

// orSignedIn lets the browser that has used a link go back to it.
func (h *Handlers) orSignedIn(w http.ResponseWriter, r *request.Request, refused error) error {
	if h.Admit(w, r) != nil {
		return refused
	}
	return h.SeeOther(w, r, "operator")
}

// SignOut ends the browser's session.
func (h *Handlers) SignOut(w http.ResponseWriter, r *request.Request) error {
	if err := h.access.SignOut(r.Context(), sessionOf(r)); err != nil {
		return err
	}
	h.setSession(w, r, "", -time.Second)
	return h.SeeOther(w, r)
}

func (h *Handlers) setSession(w http.ResponseWriter, r *request.Request, token string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: token, Path: h.Base.Path("operator"), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: r.Caller.Scheme == "https",
	})
}
