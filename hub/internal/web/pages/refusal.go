package pages

import (
	"errors"
	"net/http"

	"siam/hub/internal/people"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/views"
)

// Refusal answers a page's request with why it was refused, and a way on.
func (h *Handlers) Refusal(w http.ResponseWriter, r *request.Request, refused *refusal.Refusal) {
	p := h.PageFor(r)
	page := views.Notice(p, p.T("lost.trouble"), reply.Sentence(refused.In(r.Lang)))
	switch {
	case r.Framed:
		p = h.screenPage(r)
		page = views.FramedNotice(p, reply.Sentence(refused.In(p.Lang)))
	case errors.Is(refused, people.ErrCutOff):
		page = h.cutOffPage(w, r)
	case errors.Is(refused, site.ErrNoCookies):
		page = views.NoCookies(h.linkPage(w, r), r.Caller.Host)
	case errors.Is(refused, room.ErrNoRoom):
		page = views.LostRoom(p)
	case refused.Code == refusal.NotFound && r.Pattern == "/":
		page = views.Lost(p)
	case refused.Code == refusal.NotFound:
		page = views.Notice(p, p.T("lost.page"), reply.Sentence(refused.In(r.Lang)))
	}
	if reply.Page(w, r, refused.Code.Status(), page) != nil {
		http.Error(w, refused.In(r.Lang), refused.Code.Status())
	}
}
