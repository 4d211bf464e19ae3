package table

import "siam/game"

// repeatsTwice reports whether a game that now reaches a position has been in it twice before.
func (g *Game) repeatsTwice(next game.Position) bool {
	seen := 0
	// Only every other position has the same side to move.
	for n := len(g.Steps) - 1; n >= 0 && seen < 2; n -= 2 {
		earlier := g.Start
		if n > 0 {
			earlier = g.Steps[n-1].Position
		}
		if g.Rules.Repeats(earlier, next) {
			seen++
		}
	}
	return seen == 2
}
