package forms

import (
	"net/http"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// StartFromEditor opens a room as the home page's form does. Whatever goes
// wrong, the editor comes back with the position in it.
func (h *Handlers) StartFromEditor(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	page := h.PageFor(r)
	editor := views.Editor{Text: fields.Get("position"), Levels: wire.BotLevels}
	if editor.Form, err = views.ReadNewGame(fields); err != nil {
		editor.Refusal = reply.Sentence(page.Explain(err))
		return reply.Page(w, r, http.StatusBadRequest, views.EditorPage(page, editor))
	}
	id, err := h.openFromForm(r, editor.Form)
	if err != nil {
		refused := h.RefusalFor(w, r, err)
		editor.Refusal = reply.Sentence(refused.In(r.Lang))
		return reply.Page(w, r, refused.Code.Status(), views.EditorPage(page, editor))
	}
	return h.SeeOther(w, r, "r", id)
}
