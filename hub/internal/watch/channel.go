package watch

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Game is a running game that a channel may show.
type Game struct {
	Room   string
	Appeal float64 // from 0 to 1
	// Claim is why it comes before all others, whatever their appeal.
	Claim Claim
}

// Claim is a game's right to a channel. A higher one wins.
type Claim int

// The claims, from none to the strongest.
const (
	NoClaim  Claim = iota
	Pinned         // the party's host has pinned it
	Followed       // the viewer follows one of its players
)

// The lead in appeal that takes a channel away from a running game.
const (
	// PartyLead lets a threat take the screen from a quiet game.
	PartyLead = 0.3
	// ListedLead is reached only once the game on show has stalled.
	ListedLead = 0.6
)

// Choose returns the game to show, or false if there is none. The one on show
// stays until it ends, or another has a stronger claim or a lead in appeal.
func Choose(games []Game, showing string, lead float64) (Game, bool) {
	if len(games) == 0 {
		return Game{}, false
	}
	appeal := func(g Game) float64 {
		if g.Room == showing {
			return g.Appeal + lead
		}
		return g.Appeal
	}
	return slices.MaxFunc(games, func(a, b Game) int {
		return cmp.Or(cmp.Compare(a.Claim, b.Claim), cmp.Compare(appeal(a), appeal(b)))
	}), true
}

// Liveliness is the appeal of a listed game. It halves with each minute since
// the last move, and the position's tension decides among the fresh ones.
func Liveliness(tension float64, idle time.Duration) float64 {
	return (0.7 + 0.3*tension) * math.Exp2(-max(idle, 0).Minutes())
}
