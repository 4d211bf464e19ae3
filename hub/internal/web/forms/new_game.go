package forms

import (
	"errors"
	"math/rand/v2"
	"net/http"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// StartGame opens a room with its maker seated, and goes there.
func (h *Handlers) StartGame(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	page := h.PageFor(r)
	form, err := views.ReadNewGame(fields)
	if err != nil {
		return askAgain(w, r, page, form, page.Explain(err))
	}
	id, err := h.openFromForm(r, form)
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && refused.Code == refusal.BadMessage {
		return askAgain(w, r, page, form, refused.In(r.Lang))
	} else if err != nil {
		return err
	}
	return h.SeeOther(w, r, "r", id)
}

func askAgain(w http.ResponseWriter, r *request.Request, page views.Page, form views.NewGame, why string) error {
	return reply.Page(w, r, http.StatusBadRequest, views.HomePage(page, views.Home{Form: form, Levels: wire.BotLevels, Refusal: why}))
}

func (h *Handlers) openFromForm(r *request.Request, form views.NewGame) (string, error) {
	asked := wire.NewRoom{
		Position: form.Position, Rules: form.Rules, Clock: controlOf(form.Clock), RhinoClock: controlOf(form.Odds),
		Friendly: form.Friendly, Listed: form.Listed, OneDevice: form.Opponent == views.SameDevice,
		FairStart: form.Fairness.FairStart, Repetition: form.Fairness.Repetition,
	}
	if err := errors.Join(asked.Check(), wire.CheckLevel(form.Level)); err != nil {
		return "", err
	}
	return h.OpenRoom(r, table.Opening{Setup: table.SetupOf(asked, r.Guest), Seats: h.seatsFromForm(r, form)})
}

func controlOf(clock views.ClockChoice) *wire.Control {
	if clock.Initial == 0 {
		return nil
	}
	return &wire.Control{InitialMs: clock.Initial.Milliseconds(), IncrementMs: clock.Increment.Milliseconds(), Days: clock.Days}
}

func (h *Handlers) seatsFromForm(r *request.Request, form views.NewGame) (seats [2]*table.Player) {
	if form.Opponent == views.SameDevice {
		for i := range seats {
			seats[i] = &table.Player{Guest: r.Guest, Name: r.Lang.T("home.player", "n", i+1)}
		}
		return seats
	}
	side := game.Elephants
	if form.Side == game.Rhinos.String() || form.Side == "random" && rand.IntN(2) == 0 {
		side = game.Rhinos
	}
	seats[side] = &table.Player{Guest: r.Guest, Name: h.SeatName(r, form.Name)}
	if form.Opponent == views.Computer {
		seats[side.Other()] = table.Bot(form.Level)
	}
	return seats
}
