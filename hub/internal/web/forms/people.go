package forms

import (
	"errors"
	"net/http"

	"siam/hub/internal/people"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
)

// JoinBrowser makes one person of the browser and the maker of a link.
func (h *Handlers) JoinBrowser(w http.ResponseWriter, r *request.Request) error {
	// A second tap finds the browser joined already.
	if err := h.People.Join(r.Context(), site.VisitorOf(r), r.PathValue("code")); err != nil && !errors.Is(err, people.ErrAlreadyJoined) {
		return h.pages.RefuseLink(w, r, err)
	}
	return h.toBrowsers(w, r, "joined")
}

// CutOff revokes the token of another of the person's browsers.
func (h *Handlers) CutOff(w http.ResponseWriter, r *request.Request) error {
	if err := h.People.CutOff(r.Context(), r.Guest, r.PathValue("browser")); err != nil {
		return err
	}
	return h.toBrowsers(w, r, "cut")
}

// UndoJoin parts the person at a join.
func (h *Handlers) UndoJoin(w http.ResponseWriter, r *request.Request) error {
	if err := h.People.Undo(r.Context(), r.Guest, r.PathValue("join")); errors.Is(err, people.ErrNoUndo) {
		return h.toBrowsers(w, r, "notUndone")
	} else if err != nil {
		return err
	}
	return h.toBrowsers(w, r, "undone")
}

// StartAfresh gives a cut-off browser a new token.
func (h *Handlers) StartAfresh(w http.ResponseWriter, r *request.Request) error {
	if r.Person.CutOff {
		r.ReplaceToken(w, h.Base)
	}
	return h.SeeOther(w, r)
}

func (h *Handlers) toBrowsers(w http.ResponseWriter, r *request.Request, done string) error {
	return reply.Redirect(w, r, http.StatusSeeOther, h.Base.Path("browsers")+"?done="+done)
}
