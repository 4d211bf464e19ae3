package table

import (
	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/index"
)

// Card is one game as a list or a link's preview shows it, in a size that does
// not grow with the game. It is stored: a field may be added, and none may change.
type Card struct {
	Number    int           `json:"number"`
	Rules     game.Rules    `json:"rules,omitzero"`
	Position  game.Position `json:"position"`
	Last      game.Move     `json:"last,omitzero"`
	Seats     [2]*Player    `json:"seats"`            // in a finished game, those who played it
	Waiting   *[2]*Player   `json:"waiting,omitzero"` // who sits in the room after its last game
	Control   *[2]Control   `json:"control,omitzero"`
	Paused    bool          `json:"paused,omitzero"`
	Result    *Result       `json:"result,omitzero"`
	Imported  bool          `json:"imported,omitzero"`
	Party     string        `json:"party,omitzero"`
	Newcomers []Newcomer    `json:"newcomers,omitempty"` // who shares a seat

	BeganMs    int64 `json:"began"`
	ChangedMs  int64 `json:"changed"` // when the turn began, or the game ended
	DeadlineMs int64 `json:"deadline,omitzero"`
	// In a slow game, DeadlineMs allows for the outages before AsOfMs, and for no later one.
	AsOfMs int64 `json:"asOf,omitzero"`
}

// Moves is stored beside a finished game's Card for previews of its moments.
type Moves struct {
	Start game.Position `json:"start"`
	Moves []game.Move   `json:"moves"`
}

// Holds reports whether a guest has a side's seat on the card, or shares it.
func (c *Card) Holds(who guest.ID, side game.Side) bool {
	return who != "" && c.Seats[side] != nil && c.Seats[side].Guest == holderFor(c.Newcomers, who)
}

// Seated reports whether a guest has either seat on the card.
func (c *Card) Seated(who guest.ID) bool {
	return c.Holds(who, game.Elephants) || c.Holds(who, game.Rhinos)
}

// SeatsPerson reports whether any of a person's browsers has a seat on the card.
func (c *Card) SeatsPerson(who guest.Person) bool { return c.Seated(who.KnownBy(c.Seated)) }

// Playing reports whether the game is on, paused or not.
func (c *Card) Playing() bool {
	return c.Seats[game.Elephants] != nil && c.Seats[game.Rhinos] != nil && c.Result == nil && !c.Imported
}

// Room returns the card of a room's last game with those who sit there now.
func (c Card) Room() Card {
	if c.Waiting != nil {
		c.Seats = *c.Waiting
	}
	return c
}

// Card returns the card of the current game.
func (t *Table) Card() Card {
	card := t.cardOf(&t.Game)
	for _, n := range t.Newcomers {
		if n.shares() {
			card.Newcomers = append(card.Newcomers, n)
		}
	}
	if t.Game.Result == nil {
		card.Seats = t.Seats
	} else {
		card.Waiting = new(t.Seats)
	}
	if deadline, set := t.Deadline(0); set {
		card.DeadlineMs = deadline.UnixMilli()
		if t.Slow() {
			card.AsOfMs = t.touched.UnixMilli()
		}
	}
	return card
}

func (t *Table) cardOf(g *Game) Card {
	card := Card{
		Number: g.Number, Rules: g.Rules, Position: g.Position(), Control: g.Control, Paused: g.Paused, Result: g.Result,
		Imported: t.Setup.Imported, Party: t.Setup.Party, BeganMs: g.Began.UnixMilli(), ChangedMs: g.turnStart.UnixMilli(),
	}
	if len(g.Steps) > 0 {
		card.Last = g.Steps[len(g.Steps)-1].Move
	}
	if g.Result != nil || t.Setup.Imported {
		card.Seats = [2]*Player{new(g.Players[game.Elephants]), new(g.Players[game.Rhinos])}
	}
	if g.Result != nil {
		card.ChangedMs = g.Ended.UnixMilli()
	}
	return card
}

// Summary returns the room's Card, and a part for each game that has ended or
// changed hands since before.
func (t *Table) Summary(before *Table) index.Summary {
	card := t.Card()
	summary := index.Summary{Head: card}
	if card.DeadlineMs != 0 && !t.Awake() {
		summary.Wake = t.NextDue()
	}
	// Apply appends to Past or replaces it, so the same start means the same games.
	unchanged := 0
	if len(before.Past) > 0 && len(t.Past) > 0 && &before.Past[0] == &t.Past[0] {
		unchanged = len(before.Past)
	}
	for number := unchanged + 1; number <= t.Game.Number; number++ {
		g, was := t.numbered(number), before.numbered(number)
		if (g.Result != nil || t.Setup.Imported) && (was == nil || was.Result != g.Result || was.Players != g.Players) {
			summary.Parts = append(summary.Parts, t.partOf(g))
		}
	}
	return summary
}

// partOf returns a finished game as it is listed for those who played it, or shared a seat in it.
func (t *Table) partOf(g *Game) index.Part {
	card, members := t.cardOf(g), addMember(nil, g.Players[:]...)
	for side, sharers := range g.sharers {
		for _, who := range sharers {
			card.Newcomers = append(card.Newcomers, Newcomer{Guest: who, Holder: g.Players[side].Guest})
			members = addMember(members, Player{Guest: who})
		}
	}
	return index.Part{Number: g.Number, Members: members, Head: card, Detail: Moves{g.Start, g.Moves()}}
}

// numbered returns the room's game with a number from 1, or nil if it has yet to begin.
func (t *Table) numbered(number int) *Game {
	switch {
	case number <= len(t.Past):
		return &t.Past[number-1]
	case number == t.Game.Number:
		return &t.Game
	}
	return nil
}
