package web

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
	"siam/views"
)

// homeRoutes are the home page and what its form needs.
func (s *Server) homeRoutes() {
	lists := &gameLists{Server: s}
	s.page("GET /{$}", lists.showHome)
	s.page("GET /games", lists.showGames)
	s.page("POST /r", s.startGame)
	s.api("POST /api/winnable", answerWinnable)
}

// form reads the fields that a page's form has posted.
func (r *request) form() (url.Values, error) {
	body, err := r.body()
	if err != nil {
		return nil, err
	}
	fields, err := url.ParseQuery(string(body))
	if err != nil {
		return nil, refusal.BadMessage.Saying("home.badForm")
	}
	return fields, nil
}

// startGame opens a room with its maker seated, and goes there.
func (s *Server) startGame(w http.ResponseWriter, r *request) error {
	fields, err := r.form()
	if err != nil {
		return err
	}
	page := s.pageFor(r)
	form, err := views.ReadNewGame(fields)
	if err != nil {
		return askAgain(w, r, page, form, page.Explain(err))
	}
	id, err := s.openFromForm(r, form)
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && refused.Code == refusal.BadMessage {
		return askAgain(w, r, page, form, refused.In(r.lang))
	} else if err != nil {
		return err
	}
	http.Redirect(w, r.Request, s.Base.Path("r", id), http.StatusSeeOther)
	return nil
}

func askAgain(w http.ResponseWriter, r *request, page views.Page, form views.NewGame, why string) error {
	return sendPage(w, r, http.StatusBadRequest, views.HomePage(page, views.Home{Form: form, Levels: wire.BotLevels, Refusal: why}))
}

func (s *Server) openFromForm(r *request, form views.NewGame) (string, error) {
	asked := wire.NewRoom{
		Position: form.Position, Rules: form.Rules, Clock: controlOf(form.Clock), RhinoClock: controlOf(form.Odds),
		Friendly: form.Friendly, Listed: form.Listed, OneDevice: form.Opponent == views.SameDevice,
	}
	if err := errors.Join(asked.Check(), wire.CheckLevel(form.Level)); err != nil {
		return "", err
	}
	return s.openRoom(r, table.Opening{Setup: table.SetupOf(asked, r.guest), Seats: seatsFromForm(r, form)})
}

func controlOf(clock views.ClockChoice) *wire.Control {
	if clock.Initial == 0 {
		return nil
	}
	return &wire.Control{InitialMs: clock.Initial.Milliseconds(), IncrementMs: clock.Increment.Milliseconds()}
}

func seatsFromForm(r *request, form views.NewGame) (seats [2]*table.Player) {
	if form.Opponent == views.SameDevice {
		for i := range seats {
			seats[i] = &table.Player{Guest: r.guest, Name: r.lang.T("home.player", "n", i+1)}
		}
		return seats
	}
	side := game.Elephants
	if form.Side == game.Rhinos.String() || form.Side == "random" && rand.IntN(2) == 0 {
		side = game.Rhinos
	}
	name, err := wire.CleanName(form.Name)
	if err != nil {
		name = views.MadeUpName(r.lang) // The field is hidden, so a guest could not put it right.
	}
	seats[side] = &table.Player{Guest: r.guest, Name: name}
	if form.Opponent == views.Computer {
		seats[side.Other()] = table.Bot(form.Level)
	}
	return seats
}

// answerWinnable tells whether the blocked cells leave a rock that can be pushed off.
func answerWinnable(w http.ResponseWriter, r *request) error {
	question, err := r.question()
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, map[string]bool{"winnable": question.Rules.Winnable(*question.Position)})
	return nil
}
