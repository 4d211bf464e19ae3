package api

import (
	"context"
	"net/http"

	"siam/hub/internal/people"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
)

// CreateLink answers with a code that joins another token to the caller's, once.
func (h *Handlers) CreateLink(w http.ResponseWriter, r *request.Request) error {
	return h.createCode(w, r, h.People.NewLink, people.CodeLife.Milliseconds())
}

// CreateRecovery answers with a recovery code, which cancels the person's earlier ones.
func (h *Handlers) CreateRecovery(w http.ResponseWriter, r *request.Request) error {
	return h.createCode(w, r, h.People.NewRecovery, 0)
}

func (h *Handlers) createCode(w http.ResponseWriter, r *request.Request, create func(context.Context, people.Visitor) (string, error), lifeMs int64) error {
	if err := readNothing(r); err != nil {
		return err
	}
	code, err := create(r.Context(), site.VisitorOf(r))
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusCreated, wire.Link{Code: code, URL: h.PageFor(r).Shared("link", code), ExpiresMs: lifeMs})
	return nil
}

// UseLink makes one person of the caller and the maker of a code.
func (h *Handlers) UseLink(w http.ResponseWriter, r *request.Request) error {
	if err := readNothing(r); err != nil {
		return err
	}
	if err := h.People.Join(r.Context(), site.VisitorOf(r), r.PathValue("code")); err != nil {
		return err
	}
	return h.Browsers(w, r)
}

// CutOff revokes the token of another of the caller's browsers.
func (h *Handlers) CutOff(w http.ResponseWriter, r *request.Request) error {
	if err := h.People.CutOff(r.Context(), r.Guest, r.PathValue("browser")); err != nil {
		return err
	}
	return h.Browsers(w, r)
}

// UndoJoin parts the caller's person at a join.
func (h *Handlers) UndoJoin(w http.ResponseWriter, r *request.Request) error {
	if err := h.People.Undo(r.Context(), r.Guest, r.PathValue("join")); err != nil {
		return err
	}
	return h.Browsers(w, r)
}

// Browsers answers with the caller's browsers, and the joins that it may undo.
func (h *Handlers) Browsers(w http.ResponseWriter, r *request.Request) error {
	overview, err := h.People.Overview(r.Context(), site.VisitorOf(r))
	if err != nil {
		return err
	}
	answer := wire.Browsers{Browsers: []wire.Browser{}, Joins: []wire.Join{}}
	for i, b := range overview.Browsers {
		answer.Browsers = append(answer.Browsers, wire.Browser{ID: b.ID, Name: b.Agent.In(r.Lang), Seen: b.Seen.UnixMilli(), This: i == 0})
	}
	for _, j := range overview.Joins {
		answer.Joins = append(answer.Joins, wire.Join{ID: j.ID, With: j.Other.In(r.Lang), At: j.At.UnixMilli(), UndoUntil: j.Until.UnixMilli()})
	}
	if !overview.Recovery.IsZero() {
		answer.Recovery = overview.Recovery.UnixMilli()
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// readNothing reads a body that is empty or an object, and has no fields of use.
func readNothing(r *request.Request) error {
	body, err := r.ReadBody()
	if err != nil {
		return err
	}
	return wire.DecodeOptional(body, &struct{}{})
}
