package pages

import (
	"cmp"
	"errors"
	"net/http"

	"siam/game"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// Editor opens on ?position= and ?rules=, written as in a record, and on ?side=.
// What it cannot read it explains, and leaves in the form to be put right.
func (h *Handlers) Editor(w http.ResponseWriter, r *request.Request) error {
	page, query := h.PageFor(r), r.URL.Query()
	editor := views.Editor{Text: query.Get("position"), Levels: wire.BotLevels}
	rules, err := game.ParseRules(query.Get("rules"))
	if err == nil {
		editor.Form.Rules = rules
	}
	if editor.Text != "" {
		position, positionErr := game.ParsePosition(editor.Text)
		if err = errors.Join(err, positionErr); positionErr == nil {
			editor.Form.Position, editor.Form.Side = &position, position.Turn().String()
		}
	}
	editor.Form.Side = cmp.Or(query.Get("side"), editor.Form.Side)
	if err != nil {
		editor.Refusal = reply.Sentence(page.Explain(err))
	}
	return reply.Page(w, r, http.StatusOK, views.EditorPage(page, editor))
}
