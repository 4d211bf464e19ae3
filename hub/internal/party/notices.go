package party

import (
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/push/notice"
)

// callLife is how long a call is worth delivering. A match's own deadline is too
// short a bound, because outages and the host can put it off.
const callLife = 10 * time.Minute

// notify tells the players of new matches that their game is called.
func (p *party) notify(matches []*lobby.Match, now time.Time) {
	for _, m := range matches {
		if p.config.Notify == nil || !m.IsLive() {
			continue
		}
		for side, id := range m.Players {
			if who := p.lobby.Member(id).Guest; who != "" {
				opponent := p.lobby.Member(m.Players[1-side]).Name
				p.config.Notify(notice.Notice{To: who, Kind: notice.Called, Place: p.lobby.ID, Opponent: opponent, Deadline: now.Add(callLife)})
			}
		}
	}
}
