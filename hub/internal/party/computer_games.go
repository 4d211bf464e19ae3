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
	// maxComputerGames is how many games between two computers run at once in
	// one budget. A party has at most half as many.
	maxComputerGames = 32
	// placePause is how soon a game that waits for a place asks again.
	placePause = 2 * time.Second
)

// A budget has maxComputerGames places. An address's second one gives a single place to
// each party with a guest in it, so that a neighbour's arenas cannot stall its rounds.
type budget struct {
	from   netip.Addr
	second bool
}

// computerGames counts the games between two computers that run, in each budget.
// They go on with no client's help, so no pace of requests bounds them.
type computerGames struct {
	mu      sync.Mutex
	running map[budget]int
}

// take returns the way to give a place back, or nil if the budget has none left.
func (c *computerGames) take(b budget) (release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running[b] >= maxComputerGames {
		return nil
	}
	c.running[b]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.running[b]--; c.running[b] == 0 {
			delete(c.running, b)
		}
	}
}

// places is a party's part in computerGames. None of it is stored.
type places struct {
	from      netip.Addr
	hasSecond bool
}

// note has a party draw on its host's address or, until a host comes, on that of whoever woke it.
func (p *places) note(from netip.Addr, isHost bool) {
	if isHost || !p.from.IsValid() {
		p.from = from
	}
}

// takePlace is take for one of the party's games.
func (p *party) takePlace() func() {
	if !p.config.Paced {
		return func() {}
	}
	release := p.config.computerGames.take(budget{from: p.places.from})
	isGuest := func(m *lobby.Member) bool { return m.Bot == 0 && !m.Gone }
	if release != nil || p.places.hasSecond || !slices.ContainsFunc(p.lobby.Members, isGuest) {
		return release
	}
	if release = p.config.computerGames.take(budget{from: p.places.from, second: true}); release == nil {
		return nil
	}
	p.places.hasSecond = true
	return func() {
		p.places.hasSecond = false
		release()
	}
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
