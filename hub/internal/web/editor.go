package web

import (
	"errors"
	"net/http"
	"net/url"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
	"siam/views"
)

func (s *Server) editorRoutes() {
	s.page("GET /editor", s.showEditor)
	s.page("POST /editor", s.startFromEditor)
}

// showEditor opens on ?position= and ?rules=, written as in a record. What it
// cannot read it explains, and leaves in the form to be put right.
func (s *Server) showEditor(w http.ResponseWriter, r *request) error {
	page, query := s.pageFor(r), r.URL.Query()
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
	if err != nil {
		editor.Refusal = sentence(page.Explain(err))
	}
	return sendPage(w, r, http.StatusOK, views.EditorPage(page, editor))
}

// startFromEditor opens a room as the home page's form does. Whatever goes
// wrong, the editor comes back with the position in it.
func (s *Server) startFromEditor(w http.ResponseWriter, r *request) error {
	body, err := r.body()
	if err != nil {
		return err
	}
	fields, err := url.ParseQuery(string(body))
	if err != nil {
		return refusal.BadMessage.Saying("home.badForm")
	}
	page := s.pageFor(r)
	editor := views.Editor{Text: fields.Get("position"), Levels: wire.BotLevels}
	if editor.Form, err = views.ReadNewGame(fields); err != nil {
		editor.Refusal = sentence(page.Explain(err))
		return sendPage(w, r, http.StatusBadRequest, views.EditorPage(page, editor))
	}
	id, err := s.openFromForm(r, editor.Form)
	if err != nil {
		refused := s.refusalFor(w, r, err)
		editor.Refusal = sentence(refused.In(r.lang))
		return sendPage(w, r, refused.Code.Status(), views.EditorPage(page, editor))
	}
	http.Redirect(w, r.Request, s.Base.Path("r", id), http.StatusSeeOther)
	return nil
}
