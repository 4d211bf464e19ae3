package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// keptLines is how much of the chat a newcomer is shown. The journal has it all.
const keptLines = 200

// Line is a chat line or a reaction.
type Line struct {
	V        int        `json:"-"`
	Guest    guest.ID   `json:"guest"`
	Name     string     `json:"name,omitempty"`
	Side     *game.Side `json:"side,omitempty"`
	Text     string     `json:"text,omitempty"`
	Reaction string     `json:"reaction,omitempty"`
	Hushed   bool       `json:"hushed,omitempty"` // kept from the players until the game is over
}

// Say adds a Text or a Reaction to the chat. Name is a spectator's.
type Say struct{ Name, Text, Reaction string }

func (a Say) decide(t *Table, call Call) ([]Change, error) {
	switch {
	case call.Guest == "":
		return nil, errNoToken
	case t.Setup.Imported:
		return nil, ErrFixedRoom
	case slices.ContainsFunc(t.muted, call.is):
		return nil, refusal.NotAllowed.New("muted")
	}
	line := Line{Guest: call.Guest, Name: t.distinct(a.Name, call.Guest), Text: a.Text, Reaction: a.Reaction, Hushed: t.Playing()}
	if side, seated := t.sideOf(call.Guest); seated {
		line.Name, line.Side, line.Hushed = t.Seats[side].Name, &side, false
	}
	return []Change{Said{line}}, nil
}

// Said records a Say.
type Said struct{ Line }

func (c Said) apply(t *Table, _ time.Time) {
	c.V = t.V
	t.Chat = append(t.Chat[max(len(t.Chat)-keptLines+1, 0):], c.Line)
}

// Hushes reports whether the line said at version v is kept from the players.
func (t *Table) Hushes(v int) bool { return t.Playing() && v > t.unhushedAt }

// Unhushed reports whether, since version v, lines that had been kept from the
// players by then have become theirs to read.
func (t *Table) Unhushed(v int) bool {
	return t.unhushedAt > v && slices.ContainsFunc(t.Chat, func(line Line) bool { return line.Hushed && line.V <= v })
}

func (t *Table) unhush() { t.unhushedAt = t.V }

// Mute stops a guest from chatting, or lets them again, on a party's word.
type Mute struct {
	Guest guest.ID
	Muted bool
}

func (a Mute) decide(t *Table, _ Call) ([]Change, error) {
	if slices.Contains(t.muted, a.Guest) == a.Muted {
		return nil, nil
	}
	return []Change{Muted(a)}, nil
}

// Muted records a Mute.
type Muted struct {
	Guest guest.ID `json:"guest"`
	Muted bool     `json:"muted"`
}

func (c Muted) apply(t *Table, _ time.Time) {
	t.muted = slices.DeleteFunc(slices.Clone(t.muted), func(who guest.ID) bool { return who == c.Guest })
	if c.Muted {
		t.muted = append(t.muted, c.Guest)
	}
}
