package views

import (
	"slices"
	"time"

	"siam/game"
	"siam/views/text"
)

// waitingShown is how many games stand above the home page's buttons, which must still fit a phone's screen.
const waitingShown = 3

// Waits reports whether the game waits for the viewer's move.
func (c GameCard) Waits() bool { return c.state() == "yours" && !c.Paused }

// AgainstPerson reports whether the viewer has one seat, and someone who is not the computer the other.
func (c GameCard) AgainstPerson() bool {
	return len(c.You) == 1 && !c.hasFreeSeat() && c.opponent().Bot == 0
}

func (c GameCard) opponent() Seat {
	if c.You == game.Rhinos.String() {
		return c.Seats[game.Elephants]
	}
	return c.Seats[game.Rhinos]
}

// Opponent names whom the viewer plays.
func (c GameCard) Opponent(lang text.Lang) string {
	if len(c.You) > 1 {
		return lang.T("home.device")
	}
	return c.opponent().label(lang)
}

// waiting returns the first of the guest's games, which wait for their move.
func (h Home) waiting() []GameCard {
	if others := slices.IndexFunc(h.Mine, func(c GameCard) bool { return !c.Waits() }); others >= 0 {
		return h.Mine[:others]
	}
	return h.Mine
}

// inUTC is a moment for a reader whose time zone no script has given.
func inUTC(at time.Time) string { return at.UTC().Format("2006-01-02 15:04 UTC") }
