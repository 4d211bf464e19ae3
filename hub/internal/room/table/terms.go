package table

import (
	"reflect"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// Terms is what a game is played under, and so what a rematch may change.
type Terms struct {
	Rules   game.Rules  `json:"rules"`
	Control *[2]Control `json:"control,omitempty"` // by side in that game; nil if untimed

	FairStart  bool `json:"fairStart,omitempty"`
	Repetition bool `json:"repetition,omitempty"`
}

// TermsOf returns the terms that a checked request names.
func TermsOf(asked wire.Terms) Terms { return SetupOf(asked.Room(), "").terms() }

func (s Setup) terms() Terms {
	return Terms{Rules: s.Rules, Control: s.Control, FairStart: s.FairStart, Repetition: s.Repetition}
}

func (g *Game) terms() Terms {
	return Terms{Rules: g.Rules, Control: g.Control, FairStart: len(g.Book) > 0, Repetition: g.Repetition}
}

// Wire returns the terms as a request would name them.
func (terms Terms) Wire() wire.Terms {
	named := wire.Terms{Rules: terms.Rules, FairStart: terms.FairStart, Repetition: terms.Repetition}
	if control := terms.Control; control != nil {
		named.Clock = new(wire.Control(control[game.Elephants]))
		if control[game.Rhinos] != control[game.Elephants] {
			named.RhinoClock = new(wire.Control(control[game.Rhinos]))
		}
	}
	return named
}

// RematchTerms is the terms of a plain rematch, in which time odds change sides with the players.
func (t *Table) RematchTerms() Terms {
	terms := t.Game.terms()
	if terms.Control != nil {
		terms.Control = new(swapped(*terms.Control))
	}
	return terms
}

// ProposeTerms offers a rematch under terms. It is agreed at once only if the
// opponent has offered the very same, is the computer, or shares the device.
type ProposeTerms struct{ Terms Terms }

func (a ProposeTerms) decide(t *Table, call Call) ([]Change, error) {
	return t.propose(t.rematchUnder(a.Terms), call)
}

// AcceptTerms agrees to a rematch, if these are the terms that it was offered under.
type AcceptTerms struct{ Terms Terms }

func (a AcceptTerms) decide(t *Table, call Call) ([]Change, error) {
	return t.accept(t.rematchUnder(a.Terms), call)
}

// rematchUnder makes a plain offer of terms that change nothing, so that any program can accept it.
func (t *Table) rematchUnder(terms Terms) Offer {
	if reflect.DeepEqual(terms, t.RematchTerms()) {
		return Offer{Kind: Rematch}
	}
	return Offer{Kind: Rematch, Terms: &terms}
}

// rematch returns the start of the next game, under other terms unless they are nil.
func (t *Table) rematch(terms *Terms, call Call) ([]Change, error) {
	if t.Game.Result == nil || !t.full() {
		return nil, refusal.NotAllowed.New("noRematch")
	}
	if terms != nil {
		if err := terms.Rules.CheckStart(t.Setup.Start); err != nil {
			return nil, refusal.BadMessage.Because(err)
		}
	}
	return t.nextGame(NewGame{Swapped: true, Terms: terms}, call)
}

// NextLevel starts a game against the next level of the computer that the caller has just beaten.
type NextLevel struct{}

func (NextLevel) decide(t *Table, call Call) ([]Change, error) {
	side, err := t.player(call)
	if err != nil {
		return nil, err
	}
	if err := t.seatsCanChange(); err != nil {
		return nil, err
	}
	g, beaten := &t.Game, t.Seats[side.Other()]
	won := g.Result != nil && g.Result.Winner != nil && *g.Result.Winner == side
	if !won || beaten == nil || beaten.Bot == 0 || beaten.Bot == wire.BotLevels {
		return nil, refusal.NotAllowed.Saying("seating.noNextLevel")
	}
	return append([]Change{Stood{side.Other()}}, t.seat(side.Other(), *Bot(beaten.Bot + 1), call)...), nil
}
