package views

import (
	"cmp"
	"strconv"
	"time"

	"siam/game"
	"siam/views/text"
)

// Room is what the room page shows before its script runs.
type Room struct {
	ID      string
	Version int
	Board   Board
	Seats   [2]Seat
	// Near is the side whose seat is next to the viewer.
	Near      game.Side
	Clocks    [2]ClockChoice
	Friendly  bool
	Fairness  Fairness
	Party     string
	WatchOnly bool
	WatchID   string // The id of links that lead to no seat.
	Limits    RoomLimits
	// Seated says that the viewer has the Near seat, and KeptName is what the server knows them by, if anything.
	Seated   bool
	KeptName string
	// Commented keeps a place for the commentary, as isCommented in js/room/state.js does.
	Commented bool
	// Snapshot is the protocol's message, from which the script carries on.
	Snapshot any
	// Abridged says that Snapshot lacks older chat, so the script asks for a whole one.
	Abridged bool
}

// RoomLimits is what the server accepts from a room's forms.
type RoomLimits struct {
	Name, Chat, Levels int
	Reactions          []string
}

// Seat is who sits on one side. The zero Seat is free.
type Seat struct {
	Name string
	Bot  int // The computer's level.
}

func (s Seat) label(lang text.Lang) string {
	switch {
	case s.Bot > 0:
		return lang.T("room.computer")
	case s.Name == "":
		return lang.T("room.freeSeat")
	}
	return s.Name
}

var bothSides = []game.Side{game.Elephants, game.Rhinos}

// isolate keeps a right-to-left name in its place where there is no markup to do so.
func isolate(name string) string { return "\u2068" + name + "\u2069" }

func (r Room) head(p Page) Head {
	e, rhinos := isolate(r.Seats[game.Elephants].label(p.Lang)), isolate(r.Seats[game.Rhinos].label(p.Lang))
	preview, description := "", p.T("table.previewWatch")
	image := p.Shared("r", r.ID, "preview.png") + "?v=" + strconv.Itoa(r.Version)
	if invitation, open := r.invitation(); open {
		preview, description = invitation.Title(p.Lang), invitation.description(p.Lang)
		image += "&invitation&lang=" + p.Lang.String()
	}
	return Head{
		Title:       p.T("room.versus", "e", e, "r", rhinos),
		Description: description,
		Preview:     preview,
		Image:       image,
		Styles:      []string{"css/board.css", "css/board-controls.css", "css/room.css"},
		Script:      "js/room/main.js",
		Follows:     r.ID,
		Party:       r.Party,
		Texts:       []string{"board", "room"},
		Bare:        true,
		Private:     true,
	}
}

func (r Room) scriptData(p Page) any {
	return map[string]any{
		"snapshot": r.Snapshot, "abridged": r.Abridged, "name": cmp.Or(r.KeptName, MadeUpName(p.Lang)), "origin": p.Origin, "watchOnly": r.WatchOnly,
		"ownName": IsOwnName(r.KeptName), "unasked": r.unasked(),
	}
}

// unasked reports whether the viewer's first Share should ask for their name.
func (r Room) unasked() bool {
	return r.KeptName == "" && (!r.Seated || !IsOwnName(r.Seats[r.Near].Name))
}

func (r Room) timed() bool { return r.Clocks[game.Elephants].Initial > 0 }

func (r Room) longClock() bool {
	return max(r.Clocks[game.Elephants].Initial, r.Clocks[game.Rhinos].Initial) >= time.Hour
}

func (r Room) hasVariants() bool { return r.Board.Rules != game.Rules{} }

// route is the link that this page shares.
func (r Room) route() []string {
	if r.WatchOnly {
		return r.watchRoute()
	}
	return []string{"r", r.ID}
}

func (r Room) watchRoute() []string { return []string{"w", r.WatchID} }
