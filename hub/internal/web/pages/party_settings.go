package pages

import (
	"cmp"
	"strconv"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/wire"
	"siam/views"
)

// usualRounds is the length of a Swiss until the host says otherwise.
const usualRounds = 5

// formOf fills the host's form in from a party's settings.
func formOf(settings wire.PartySettings) *views.PartySettings {
	form := &views.PartySettings{
		Format: settings.Format, Rules: settings.Rules, TwoGames: settings.Games == 2,
		Minutes: strconv.Itoa(cmp.Or(settings.Minutes, lobby.UsualMinutes)), Rounds: strconv.Itoa(cmp.Or(settings.Rounds, usualRounds)),
	}
	if c := settings.Clock; c != nil {
		form.Clock = views.ClockChoice{Initial: time.Duration(c.InitialMs) * time.Millisecond, Increment: time.Duration(c.IncrementMs) * time.Millisecond}
	}
	// The protocol's switches are off until asked for, and the page's are on until a tournament has chosen among them.
	unchosen := !settings.FairStart && !settings.Repetition && !settings.PresentOnly && !settings.HardStop
	form.FairStart, form.Repetition, form.PresentOnly = unchosen || settings.FairStart, unchosen || settings.Repetition, unchosen || settings.PresentOnly
	form.HardStop = unchosen || settings.HardStop || !lobby.Format(settings.Format).Timed()
	return form
}
