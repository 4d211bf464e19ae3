package pages

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"siam/hub/internal/people"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/views"
)

// Browsers lists the person's browsers, with the ways to join another and to part from one.
func (h *Handlers) Browsers(w http.ResponseWriter, r *request.Request) error {
	overview, err := h.People.Overview(r.Context(), site.VisitorOf(r))
	if err != nil {
		return err
	}
	page := views.Browsers{Done: r.URL.Query().Get("done"), Joins: joinsOf(r, overview), Recovery: overview.Recovery}
	for _, b := range overview.Browsers {
		page.List = append(page.List, views.Browser{ID: b.ID, Name: b.Agent.In(r.Lang), Seen: b.Seen, UndoUntil: b.UndoUntil})
	}
	w.Header().Set("Cache-Control", "no-store")
	return reply.Page(w, r, http.StatusOK, views.BrowsersPage(h.PageFor(r), page))
}

func joinsOf(r *request.Request, overview people.Overview) (joins []views.Join) {
	for _, j := range overview.Joins {
		joins = append(joins, views.Join{ID: j.ID, With: j.Other.In(r.Lang), At: j.At, Until: j.Until})
	}
	return joins
}

// OfferLink asks whether to join the browser to the maker of a link, and changes nothing.
func (h *Handlers) OfferLink(w http.ResponseWriter, r *request.Request) error {
	offer, err := h.People.Offer(r.Context(), r.Guest, r.PathValue("code"))
	if err != nil {
		return h.RefuseLink(w, r, err)
	}
	page := views.LinkOffer{Browser: offer.Agent.In(r.Lang), Browsers: offer.Browsers, Made: offer.Made, Recovery: offer.Recovery}
	if page.Name, err = h.People.Name(r.Context(), offer.From); err == nil && page.Name == "" {
		page.Name, err = h.Archive.SeatName(r.Context(), offer.From)
	}
	if err != nil {
		return err
	}
	if page.Rooms, page.MoreRooms, err = h.Archive.CountRooms(r.Context(), r.Person); err != nil {
		return err
	}
	return reply.Page(w, r, http.StatusOK, views.LinkPage(h.linkPage(w, r), page))
}

// RefuseLink says why a link joins nothing, if the trouble is with the link alone.
func (h *Handlers) RefuseLink(w http.ResponseWriter, r *request.Request, err error) error {
	refused := refusal.Of(err)
	if refused.Code != refusal.NotAllowed && refused.Code != refusal.NotFound && refused.Code != refusal.Stale {
		return err
	}
	title := r.Lang.T("person.notJoined")
	if errors.Is(err, people.ErrAlreadyJoined) {
		title = r.Lang.T("person.already")
	}
	return reply.Page(w, r, refused.Code.Status(), views.LinkRefused(h.linkPage(w, r), title, reply.Sentence(refused.In(r.Lang))))
}

// linkPage keeps a link's code out of its page's preview, and out of caches.
func (h *Handlers) linkPage(w http.ResponseWriter, r *request.Request) views.Page {
	w.Header().Set("Cache-Control", "no-store")
	p := h.PageFor(r)
	p.Path = "/browsers"
	return p
}

// cutOffPage tells a browser that it has been cut off. It keeps its token for as
// long as that can undo a join, and otherwise gets a new one at once.
func (h *Handlers) cutOffPage(w http.ResponseWriter, r *request.Request) templ.Component {
	p := h.linkPage(w, r)
	overview, err := h.People.Overview(r.Context(), site.VisitorOf(r))
	if err != nil {
		return views.Notice(p, p.T("lost.trouble"), reply.Sentence(h.RefusalFor(w, r, err).In(r.Lang)))
	}
	if len(overview.Joins) == 0 && len(overview.Browsers) == 0 {
		r.ReplaceToken(w, h.Base)
	}
	return views.CutOffPage(p, joinsOf(r, overview))
}
