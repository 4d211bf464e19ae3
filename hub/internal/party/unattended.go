package party

import (
	"context"

	"siam/hub/internal/clock"
)

// manyComputers is how many it takes for their games with each other to be worth a budget.
const manyComputers = 8

// ChargeComputers follows the start of a tournament. If it has many computers and
// nobody is connected, it rests at once, unless mayPlay lets them go on for restWait.
func (g *Registry) ChargeComputers(ctx context.Context, id string, mayPlay func(computers int) bool) error {
	return g.Do(ctx, id, func(p *party) error {
		computers := 0
		for _, m := range p.lobby.Members {
			if m.Bot != 0 && !m.Gone {
				computers++
			}
		}
		if computers >= manyComputers && !p.hasConnection() && !mayPlay(computers) {
			p.attention.lasts = clock.Pause{}
		}
		return nil
	})
}
