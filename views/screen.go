package views

import (
	"cmp"
	"slices"
	"time"

	"siam/game"
)

// ScreenKind is where a Screen is seen.
type ScreenKind string

// The kinds of Screen.
const (
	EmbedScreen   ScreenKind = "embed"   // in a frame on another site
	StreamScreen  ScreenKind = "stream"  // in a streaming program, with no controls
	ChannelScreen ScreenKind = "channel" // as a page of the site
)

// Screen is a page that only shows a game: one room's, or whichever a channel chooses.
type Screen struct {
	Kind    ScreenKind
	WatchID string   // The room, unless there is a Channel.
	Channel *Channel // Chooses one room after another.
	// Snapshot is the protocol's message, with its Board and Seats. It is nil if the script is to wait for one.
	Snapshot any
	Board    Board
	Seats    [2]Seat
	// Fixed says that Snapshot is of a game that is over, so the script does not connect.
	Fixed bool
	// Commentary is the protocol's message for a Fixed game.
	Commentary  any
	Delay       time.Duration
	Transparent bool
}

// Channel is a party's games. The zero Channel is the site's listed games.
type Channel struct {
	Title        string
	PartyWatchID string
	Party        string // Set for a visitor who knows the party's own id.
	Players      []Followable
	Followed     Followable
}

// Followable is a member of a party.
type Followable struct {
	ID   int
	Name string
}

func (s Screen) head(p Page) Head {
	h := Head{
		Title: s.title(p), Styles: []string{"css/board.css", "css/screen.css"}, Script: "js/screen/main.js",
		Texts: []string{"board", "commentary", "room", "watch"}, Class: "screen-page", Bare: s.Kind != ChannelScreen, Private: true,
	}
	if s.Transparent {
		h.Styles = append(h.Styles, "css/transparent.css")
	}
	if s.Channel != nil {
		h.Party = s.Channel.Party
	}
	return h
}

func (s Screen) title(p Page) string {
	switch {
	case s.Channel != nil && s.Channel.PartyWatchID != "":
		return cmp.Or(s.Channel.Title, p.T("party.title"))
	case s.Snapshot == nil:
		return p.T("watch.live")
	}
	return p.T("room.versus", "e", isolate(s.Seats[game.Elephants].label(p.Lang)), "r", isolate(s.Seats[game.Rhinos].label(p.Lang)))
}

func (s Screen) board() Board {
	b := s.Board
	if s.Snapshot == nil {
		b.Position = game.Start()
	}
	b.ID = "board"
	return b
}

func (s Screen) scriptData() any {
	data := map[string]any{
		"watch": s.WatchID, "snapshot": s.Snapshot, "fixed": s.Fixed, "commentary": s.Commentary,
		"delayMs": s.Delay.Milliseconds(), "framed": s.Kind != ChannelScreen,
	}
	if c := s.Channel; c != nil {
		data["channel"] = map[string]any{"party": c.PartyWatchID, "follow": c.Followed.ID, "name": c.Followed.Name}
	}
	return data
}

// anyListedInPlay reports whether the site's channel has something to show.
func (h Home) anyListedInPlay() bool {
	return slices.ContainsFunc(h.Listed, func(c GameCard) bool { return !slices.Contains(c.Seats[:], Seat{}) && !c.Paused })
}

func (c *Channel) streamRoute() []string {
	if c.PartyWatchID == "" {
		return []string{"tv", "stream"}
	}
	return []string{"p", c.PartyWatchID, "stream"}
}
