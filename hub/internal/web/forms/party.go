package forms

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// NewParty opens a party, and goes to its host page.
func (h *Handlers) NewParty(w http.ResponseWriter, r *request.Request) error {
	form, err := r.ReadForm()
	if err != nil {
		return err
	}
	id, _, err := h.OpenParty(r, form.Get("title"))
	if err != nil {
		return err
	}
	return h.SeeOther(w, r, "p", id, "host")
}

// PartySettings saves the host's settings, or starts a tournament with them.
func (h *Handlers) PartySettings(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	form := views.PartySettings{Format: fields.Get("format"), Minutes: fields.Get("duration")}
	var rulesErr, clockErr error
	form.Rules, rulesErr = views.ReadRules(fields)
	form.Clock, clockErr = views.ReadClock(fields)
	if err := cmp.Or(rulesErr, clockErr); err != nil {
		form.Error = h.PageFor(r).Explain(err)
		return h.pages.SendHost(w, r, http.StatusBadRequest, &form)
	}

	settings, err := settingsOf(form)
	if err == nil {
		c := lobby.Command{Type: "configure", Settings: &settings}
		if fields.Get("action") == "start" {
			c.Type = "start"
		}
		_, err = h.Command(r, c)
	}
	if err != nil {
		refused := h.RefusalFor(w, r, err)
		form.Error = refused.In(r.Lang)
		return h.pages.SendHost(w, r, refused.Code.Status(), &form)
	}
	// The empty fragment keeps the browser from carrying over the form's own.
	return reply.Redirect(w, r, http.StatusSeeOther, h.Base.Path("p", r.ID, "host")+"#")
}

func settingsOf(form views.PartySettings) (wire.PartySettings, error) {
	settings := wire.PartySettings{Format: form.Format, Rules: form.Rules, Clock: controlOf(form.Clock)}
	if lobby.Format(settings.Format).Timed() {
		settings.Minutes, _ = strconv.Atoi(strings.TrimSpace(form.Minutes)) // what is no number is out of range
		if settings.Minutes < 1 || settings.Minutes > lobby.MaxMinutes {
			return settings, refusal.BadMessage.Saying("partyrefusal.minutes", "max", lobby.MaxMinutes)
		}
	}
	return settings, nil
}
