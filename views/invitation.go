package views

import (
	"slices"
	"strings"

	"siam/game"
	"siam/views/text"
)

// Invitation is what the link to a room with a free seat says: in its preview, its picture and its page.
type Invitation struct {
	// From is the name of the player who waits, or "" if nobody does or their name is made up.
	From   string
	Rules  game.Rules
	Clocks [2]ClockChoice
}

// InvitationTo returns a room's invitation, or false if both seats are taken.
func InvitationTo(seats [2]Seat, rules game.Rules, clocks [2]ClockChoice) (Invitation, bool) {
	invitation := Invitation{Rules: rules, Clocks: clocks}
	for _, seat := range seats {
		if seat.Bot == 0 && IsOwnName(seat.Name) {
			invitation.From = seat.Name
		}
	}
	return invitation, slices.Contains(seats[:], Seat{})
}

// Title says who invites.
func (i Invitation) Title(lang text.Lang) string {
	if i.From == "" {
		return lang.T("invitation.fromNobody")
	}
	return lang.T("invitation.from", "name", isolate(i.From))
}

// Terms names the rules, and then the clock.
func (i Invitation) Terms(lang text.Lang) []string {
	clock := i.Clocks[game.Elephants].words(lang)
	if rhinos := i.Clocks[game.Rhinos]; rhinos != i.Clocks[game.Elephants] {
		clock = lang.T("invitation.odds", "e", clock, "r", rhinos.words(lang))
	}
	return []string{lang.T("invitation.rules", "preset", presetOf(i.Rules)), clock}
}

func (i Invitation) termsLine(lang text.Lang) string { return strings.Join(i.Terms(lang), ". ") + "." }

func (i Invitation) description(lang text.Lang) string {
	sentences := append([]string{i.termsLine(lang)}, variantSentences(lang, i.Rules)...)
	return strings.Join(append(sentences, lang.T("table.previewPlay")), " ")
}

// invitation is false too for a page that offers no seat.
func (r Room) invitation() (Invitation, bool) {
	invitation, open := InvitationTo(r.Seats, r.Board.Rules, r.Clocks)
	return invitation, open && !r.WatchOnly && r.Party == ""
}

// previewImage is the whole address of a route's picture, with its words in the page's language.
func (p Page) previewImage(route ...string) string {
	return p.Shared(append(route, "preview.png")...) + "?lang=" + p.Lang.String()
}
