package party

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
)

const (
	// maxComputerGames is how many games between two computers run at once in the
	// parties of one address. One party has at most half as many.
	maxComputerGames = 32
	// placePause is how soon a game that waits for a place asks again.
	placePause = 2 * time.Second
)

// computerGames counts the games between two computers that run, for each address.
// They go on with no client's help, so no pace of requests bounds them.
type computerGames struct {
	mu      sync.Mutex
	running map[netip.Addr]int
}

// take returns the way to give a place back, or nil if an address has none left.
func (c *computerGames) take(from netip.Addr) (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running[from] >= maxComputerGames {
		return nil
	}
	c.running[from]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.running[from]--; c.running[from] == 0 {
			delete(c.running, from)
		}
	}
}

// places is a party's part in computerGames.
type places struct {
	from     netip.Addr // of a host's last command, or else of the first connection
	ownTaken bool
}

// takePlace is take for one of the party's games. A party with a guest in it has
// one place of its own, so that no neighbour can stall its rounds.
func (p *party) takePlace() (release func()) {
	isGuest := func(m *lobby.Member) bool { return m.Bot == 0 && !m.Gone }
	switch {
	case !p.config.Paced:
		return func() {}
	case !p.places.ownTaken && slices.ContainsFunc(p.lobby.Members, isGuest):
		p.places.ownTaken = true
		return func() { p.places.ownTaken = false }
	}
	return p.config.computerGames.take(p.places.from)
}

func (r *openRoom) givePlaceBack() {
	if r.release != nil {
		r.release()
		r.release = nil
	}
}

// tendComputers pauses a game of two computers while the party rests or has no place
// for it. A guest's game stands still by itself while the party rests, as in any outage.
func (p *party) tendComputers(m *lobby.Match, r *openRoom) error {
	if p.lobby.Member(m.Players[0]).Bot == 0 || p.lobby.Member(m.Players[1]).Bot == 0 {
		return nil
	}
	wanted := r.view.Playing() && !p.attention.resting
	if !wanted {
		r.givePlaceBack()
	} else if r.release == nil {
		r.release = p.takePlace()
	}
	rests := r.release == nil
	r.wantsPlace = wanted && rests
	if !r.view.Playing() || r.view.Game.Paused == rests {
		return nil
	}
	return p.config.Rooms.Act(p.actor.Context(), m.Room, "", table.Rest{On: rests})
}

// nextPlace returns when a game that waits for a place asks again, or zero.
func (p *party) nextPlace(now time.Time) time.Time {
	for _, r := range p.rooms {
		if r.wantsPlace {
			return now.Add(placePause)
		}
	}
	return time.Time{}
}
