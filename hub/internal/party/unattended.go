package party

import "siam/hub/internal/clock"

// manyComputers is how many it takes for their games with each other to be worth a budget.
const manyComputers = 8

// chargeComputers follows the start of a tournament. If it has many computers and nobody
// is connected, it rests before any game opens, unless mayPlay lets them go on for restWait.
func (p *party) chargeComputers(mayPlay func(computers int) bool) {
	computers := 0
	for _, m := range p.lobby.Members {
		if m.Bot != 0 && !m.Gone {
			computers++
		}
	}
	if computers >= manyComputers && !p.hasConnection() && !mayPlay(computers) {
		p.attention.lasts = clock.Pause{}
	}
}
