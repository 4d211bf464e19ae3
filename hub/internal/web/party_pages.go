package web

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
	"siam/views"
)

func (s *Server) newPartyPage(w http.ResponseWriter, r *request) error {
	return sendPage(w, r, http.StatusOK, views.NewParty(s.pageFor(r), s.hostedParty() != ""))
}

func (s *Server) submitNewParty(w http.ResponseWriter, r *request) error {
	form, err := r.form()
	if err != nil {
		return err
	}
	id, _, err := s.openParty(r, form.Get("title"))
	if err != nil {
		return err
	}
	return s.seeOther(w, r, "p", id, "host")
}

// toHostedParty answers the address that is short enough to type.
func (s *Server) toHostedParty(w http.ResponseWriter, r *request) error {
	if id := s.hostedParty(); id != "" {
		return s.seeOther(w, r, "p", id)
	}
	return s.seeOther(w, r, "party")
}

func (s *Server) seeOther(w http.ResponseWriter, r *request, route ...string) error {
	http.Redirect(w, r.Request, s.Base.Path(route...), http.StatusSeeOther)
	return nil
}

func (s *Server) partyFor(r *request) (views.Party, party.Snapshot, error) {
	snapshot, err := s.Parties.Snapshot(r.Context(), r.id, r.guest)
	return views.Party{ID: r.id, Title: snapshot.Title, State: snapshot.Message, Address: s.addressFor(r, snapshot.IsHost)}, snapshot, err
}

func (s *Server) lobbyPage(w http.ResponseWriter, r *request) error {
	view, _, err := s.partyFor(r)
	if err != nil {
		return err
	}
	return sendPage(w, r, http.StatusOK, views.Lobby(s.pageFor(r), view, views.MadeUpName(r.lang), wire.FitName(r.URL.Query().Get("rejoin"))))
}

func (s *Server) wallPage(w http.ResponseWriter, r *request) error {
	view, _, err := s.partyFor(r)
	if err != nil {
		return err
	}
	p := s.pageFor(r)
	if p.Theme == "" {
		p.Theme = "dark" // a bright page lights up the whole room
	}
	return sendPage(w, r, http.StatusOK, views.Wall(p, view))
}

// becomeHost follows the private link, and takes its key out of the address
// bar, which may be on the projector.
func (s *Server) becomeHost(w http.ResponseWriter, r *request) error {
	if _, err := s.command(r, lobby.Command{Type: "host", Secret: r.PathValue("key")}); err != nil {
		return err
	}
	return s.seeOther(w, r, "p", r.id, "host")
}

func (s *Server) hostPage(w http.ResponseWriter, r *request) error {
	return s.sendHostPage(w, r, http.StatusOK, nil)
}

// sendHostPage shows the party's settings in the form, or else those that were refused.
func (s *Server) sendHostPage(w http.ResponseWriter, r *request, status int, form *views.PartySettings) error {
	view, snapshot, err := s.partyFor(r)
	if err != nil {
		return err
	}
	if !snapshot.IsHost {
		return errHostOnly
	}
	if form == nil {
		form = formOf(snapshot.Settings)
	}
	return sendPage(w, r, status, views.Host(s.pageFor(r), view, *form))
}

func formOf(settings lobby.Settings) *views.PartySettings {
	form := &views.PartySettings{Format: string(settings.Format), Rules: settings.Rules, Minutes: strconv.Itoa(settings.Minutes)}
	if settings.Minutes == 0 {
		form.Minutes = strconv.Itoa(lobby.UsualMinutes)
	}
	if c := settings.Clock; c != nil {
		form.Clock = views.ClockChoice{Initial: time.Duration(c.InitialMs) * time.Millisecond, Increment: time.Duration(c.IncrementMs) * time.Millisecond}
	}
	return form
}

func settingsOf(form views.PartySettings) (lobby.Settings, error) {
	settings := lobby.Settings{Format: lobby.Format(form.Format), Rules: form.Rules, Clock: controlOf(form.Clock)}
	if settings.Format.Timed() {
		settings.Minutes, _ = strconv.Atoi(strings.TrimSpace(form.Minutes)) // what is no number is out of range
		if settings.Minutes < 1 || settings.Minutes > lobby.MaxMinutes {
			return settings, refusal.BadMessage.Saying("partyrefusal.minutes", "max", lobby.MaxMinutes)
		}
	}
	return settings, nil
}

func (s *Server) submitSettings(w http.ResponseWriter, r *request) error {
	fields, err := r.form()
	if err != nil {
		return err
	}
	form := views.PartySettings{Format: fields.Get("format"), Minutes: fields.Get("duration")}
	var rulesErr, clockErr error
	form.Rules, rulesErr = views.ReadRules(fields)
	form.Clock, clockErr = views.ReadClock(fields)
	if err := cmp.Or(rulesErr, clockErr); err != nil {
		form.Error = s.pageFor(r).Explain(err)
		return s.sendHostPage(w, r, http.StatusBadRequest, &form)
	}

	settings, err := settingsOf(form)
	if err == nil {
		c := lobby.Command{Type: "configure", Settings: &settings}
		if fields.Get("action") == "start" {
			c.Type = "start"
		}
		_, err = s.command(r, c)
	}
	if err != nil {
		refused := s.refusalFor(w, r, err)
		form.Error = refused.In(r.lang)
		return s.sendHostPage(w, r, refused.Code.Status(), &form)
	}
	// The empty fragment keeps the browser from carrying over the form's own.
	http.Redirect(w, r.Request, s.Base.Path("p", r.id, "host")+"#", http.StatusSeeOther)
	return nil
}

func (s *Server) standings(w http.ResponseWriter, r *request) error {
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("tournament"), "0"))
	if err != nil {
		return refusal.BadMessage.New("malformed", "field", "tournament")
	}
	csv, err := s.Parties.CSV(r.Context(), r.id, number)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="siam-%s-standings.csv"`, r.id))
	send(w, r, http.StatusOK, "text/csv; charset=utf-8", csv)
	return nil
}
