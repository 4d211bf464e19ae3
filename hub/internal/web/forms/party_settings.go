package forms

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// PartySettings saves the host's settings for free play, or starts a tournament with them.
func (h *Handlers) PartySettings(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	form, err := views.ReadPartySettings(fields)
	if err != nil {
		form.Error = h.PageFor(r).Explain(err)
		return h.pages.SendHost(w, r, http.StatusBadRequest, &form)
	}

	settings, err := settingsOf(form)
	if err == nil {
		c := lobby.Command{Type: "start", Settings: &settings}
		if fields.Get("action") != "start" {
			// Between friends it is the plain game.
			c.Type = "configure"
			settings.FairStart, settings.Repetition, settings.PresentOnly, settings.HardStop = false, false, false, false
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

// settingsOf takes from the form only the fields that its format shows.
func settingsOf(form views.PartySettings) (settings wire.PartySettings, err error) {
	settings = wire.PartySettings{
		Format: form.Format, Rules: form.Rules, Clock: controlOf(form.Clock),
		FairStart: form.FairStart, Repetition: form.Repetition, PresentOnly: form.PresentOnly,
	}
	count := func(field string, most int, key string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(field)) // what is no number is out of range
		if n < 1 || n > most {
			err = refusal.BadMessage.Saying(key, "max", most)
		}
		return n
	}
	format := lobby.Format(form.Format)
	if format.Timed() {
		settings.Minutes, settings.HardStop = count(form.Minutes, lobby.MaxMinutes, "partyrefusal.minutes"), form.HardStop
	} else if form.TwoGames {
		settings.Games = 2
	}
	if format == lobby.Swiss {
		settings.Rounds = count(form.Rounds, lobby.MaxRounds, "plan.badRounds")
	}
	return settings, err
}

// Forecast answers the host's page with what would come of sending its form now, whose fields are the query.
func (h *Handlers) Forecast(w http.ResponseWriter, r *request.Request) error {
	fields := r.URL.Query()
	by, err := readMoment(fields, "by")
	if err != nil {
		return err
	}
	form, unread := views.ReadPartySettings(fields)
	settings, unfit := settingsOf(form)
	plan, err := h.Parties.Plan(r.Context(), r.ID, r.Guest, settings, by)
	if err != nil {
		return err
	}
	answer := struct {
		Players  int               `json:"players"`
		Problem  string            `json:"problem,omitzero"`
		Forecast *party.PlanField  `json:"forecast,omitzero"`
		Offers   []party.PlanField `json:"offers,omitzero"`
	}{Players: plan.Players, Offers: plan.Offers}
	switch refused := cmp.Or(unfit, plan.Refusal); {
	case unread != nil:
		answer.Problem = h.PageFor(r).Explain(unread)
	case refused != nil:
		answer.Problem = refusal.Of(refused).In(r.Lang)
	default:
		answer.Forecast = plan.Forecast
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// readMoment reads a field of Unix milliseconds. It is zero if the field is absent.
func readMoment(fields url.Values, name string) (time.Time, error) {
	if !fields.Has(name) {
		return time.Time{}, nil
	}
	ms, err := strconv.ParseInt(fields.Get(name), 10, 64)
	if err != nil || ms <= 0 {
		return time.Time{}, wire.Malformed(name)
	}
	return time.UnixMilli(ms), nil
}
