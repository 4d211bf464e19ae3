package party

import (
	"sync"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room"
)

const (
	// probePause is how often a party with something at stake asks a few phones for a sign of life.
	probePause   = time.Second
	probedPhones = 2
	// longestSilence is how long every phone may be silent before the network counts as away.
	longestSilence = 5 * time.Second
)

// network is what a party knows of its guests' network, from the answers of
// their phones. The party's rooms read it too, so it is safe for concurrent use.
type network struct {
	clock *clock.Clock
	mu    sync.Mutex
	state room.Network
	since time.Time // when the last outage began
	// answers is set once a phone has answered a probe. Guests who only send
	// commands cannot be asked, so their silence says nothing.
	answers bool
}

// read returns the state at this moment, and when the last outage began.
func (n *network) read() (room.Network, time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.checkSilence(n.clock.Now())
	return n.state, n.since
}

func (n *network) checkSilence(now time.Time) {
	if heard := n.state.Heard; !n.state.Away && !heard.IsZero() && now.Sub(heard) > longestSilence {
		n.state.Away, n.since = true, heard
		n.state.Outages++
	}
}

// heardAnswer notes that a phone has answered a probe.
func (n *network) heardAnswer() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answers = true
	n.hear()
}

// heardCommand notes that a phone has sent a command.
func (n *network) heardCommand() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.hear()
}

func (n *network) hear() {
	now := n.clock.Now()
	n.checkSilence(now)
	if n.state.Away = false; n.answers {
		n.state.Heard = now
	}
}

// assumeAway sets the network as away until a phone is heard.
func (n *network) assumeAway() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.state.Away, n.state.Heard, n.since = true, time.Time{}, n.clock.Now()
}

// stopListening is for a party with nothing at stake, whose phones may be silent.
func (n *network) stopListening() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.state.Away, n.state.Heard, n.answers = false, time.Time{}, false
}

// probing is what a party's goroutine keeps of the network.
type probing struct {
	room.Network             // as it was when the party last settled
	pause        clock.Pause // before the next probe; zero if there is no need
}

// watchNetwork probes the phones while a game or a tournament is at stake, and
// has the tournament wait while all of them are silent.
func (p *party) watchNetwork(now time.Time) error {
	if !p.lobby.NeedsPhones() {
		p.network.stopListening()
		p.probing.Network, _ = p.network.read()
		p.probing.pause = clock.Pause{}
		return nil
	}
	state, since := p.network.read()
	if !p.probing.pause.Lasts(now) {
		p.probing.pause = clock.PauseFor(now, probePause)
		if !p.probe(now.Sub(state.Heard) > 3*probePause/2) && (state.Away || state.Heard.IsZero()) {
			p.probing.pause = clock.Pause{} // whoever connects makes the party look again
		}
	}
	if state.Away || state.Outages != p.probing.Outages {
		if err := p.commit(p.lobby.PhonesVanished(since), now); err != nil {
			return err
		}
	}
	p.probing.Network = state
	return nil
}

// nextProbe returns when the party next looks at the network, unless it waits to retry.
func (p *party) nextProbe() time.Time {
	if !p.retry.End().IsZero() {
		return time.Time{}
	}
	return p.probing.pause.End()
}

// probe asks a few phones for a sign of life, or all, and reports whether there was any to ask.
func (p *party) probe(all bool) bool {
	phones := map[guest.ID]bool{}
	var conns []room.Conn
	for _, m := range p.lobby.Phones() {
		phones[m.Guest] = true
		if m.Match == nil || p.rooms[m.Match.ID] == nil || p.rooms[m.Match.ID].view == nil {
			continue
		}
		side, _ := m.Match.SideOf(m.ID)
		conns = append(conns, p.rooms[m.Match.ID].view.Conns[side]...)
	}
	for l := range p.audience.listeners {
		if phones[p.knows(l.guest)] {
			conns = append(conns, l.conn)
		}
	}
	if !all && len(conns) > probedPhones {
		p.random.Shuffle(len(conns), func(i, j int) { conns[i], conns[j] = conns[j], conns[i] })
		conns = conns[:probedPhones]
	}
	for _, conn := range conns {
		conn.Probe(func() {
			p.network.heardAnswer()
			p.actor.Poke()
		})
	}
	return len(conns) > 0
}
