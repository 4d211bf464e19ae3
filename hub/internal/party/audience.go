package party

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room"
)

const (
	// linger is how long a guest still counts as there, which covers the walk
	// from the lobby's page to a room's and back.
	linger = 10 * time.Second
	// broadcastPause batches messages, or a crowd's arrival would cost the square of its size.
	broadcastPause = 200 * time.Millisecond
)

// With is what a connection asks for beyond the party's whole fields.
type With struct {
	Changes   bool // patches, after the first message
	Boards    bool // the position of every game
	TopBoards bool // the positions of a few games, which is what a phone can afford
	// From is the address whose share of the gallery it takes. With none, only the total holds.
	From netip.Addr
}

// Listener is one connection's place in a party. Its fields belong to the party's goroutine.
type Listener struct {
	actor *actor.Actor[*party]
	conn  room.Conn
	guest guest.ID
	with  With
	sent  parts // what it was last told

	onlooker bool // it has a place in the gallery

	unfollow func() // never changes once the listener has joined
}

// Join adds a connection to a party, which brings it up to date and keeps it so.
func (g *Registry) Join(ctx context.Context, id string, conn room.Conn, who guest.ID, with With) (*Listener, error) {
	l := &Listener{conn: conn, guest: who, with: with}
	err := g.Do(ctx, id, func(p *party) error {
		a, now := &p.audience, p.config.Clock.Now()
		if err := p.seat(l); err != nil {
			return err
		}
		a.noteIfAbsent(who)
		l.actor, a.listeners[l] = p.actor, true
		a.connections[who]++
		if p.probing.Away {
			p.probing.pause = clock.Pause{} // it may be the first phone back
		}
		p.places.note(with.From, p.isHost(who))
		p.attend(now)
		p.keepHost(who, now)
		p.follow(l)
		conn.Send(p.update(l, p.describe(), now))
		if with.Boards {
			conn.Send(p.allBoards(now))
		} else if with.TopBoards {
			conn.Send(p.topBoards(a.top, now))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

// keepHost notes that a host's page is live. If that cannot be stored, their next connection or command does it.
func (p *party) keepHost(who guest.ID, now time.Time) {
	if changes := p.lobby.HostActs(p.config.People.Of(who)); len(changes) > 0 && p.recover(now) == nil {
		_ = p.commit(changes, now)
	}
}

// Leave takes the listener out of the party. It is the last call.
func (l *Listener) Leave() {
	l.unfollow()
	l.actor.Post(func(p *party) {
		a := &p.audience
		a.saw(l.guest, p.config.Clock.Now())
		p.attend(p.config.Clock.Now())
		delete(a.listeners, l)
		a.gallery.remove(l)
		if a.connections[l.guest]--; a.connections[l.guest] == 0 {
			delete(a.connections, l.guest)
		}
	})
}

// audience is everyone connected to a party, and what they have yet to hear.
type audience struct {
	listeners   map[*Listener]bool
	connections map[guest.ID]int
	lingering   map[guest.ID]clock.Pause
	gallery     gallery

	stale  bool
	boards map[int]*room.View // by match, those that have changed
	top    []int              // the matches whose boards phones follow
	pause  clock.Pause        // before messages next go out
}

func newAudience() audience {
	return audience{listeners: map[*Listener]bool{}, connections: map[guest.ID]int{},
		lingering: map[guest.ID]clock.Pause{}, boards: map[int]*room.View{}}
}

func (a *audience) has(who guest.ID) bool {
	return who != "" && (a.connections[who] > 0 || a.lingering[who] != clock.Pause{})
}

// noteIfAbsent has listeners told of a guest who is about to come, or has just gone.
func (a *audience) noteIfAbsent(who guest.ID) {
	a.stale = a.stale || who != "" && !a.has(who)
}

func (a *audience) saw(who guest.ID, now time.Time) {
	a.noteIfAbsent(who)
	a.lingering[who] = clock.PauseFor(now, linger)
}

// forget drops those who have lingered long enough, and returns when the next will have.
func (a *audience) forget(now time.Time) (next time.Time) {
	for who, pause := range a.lingering {
		if pause.Lasts(now) {
			next = actor.Earliest(next, pause.End())
		} else {
			delete(a.lingering, who)
			a.noteIfAbsent(who)
		}
	}
	return next
}

// broadcast tells of what has changed, or returns when it can.
func (p *party) broadcast(now time.Time) time.Time {
	a := &p.audience
	if !a.stale && len(a.boards) == 0 {
		return time.Time{}
	}
	if a.pause.Lasts(now) {
		return a.pause.End()
	}
	var common *description
	boards, top := sync.OnceValue(func() []byte { return boardsMessage(a.boards, nil, now) }), p.updateTop(now)
	for l := range a.listeners {
		if a.stale {
			if common == nil {
				common = p.describe()
			}
			if message := p.update(l, common, now); message != nil {
				l.conn.Send(message)
			}
		}
		if l.with.Boards && len(a.boards) > 0 {
			l.conn.Send(boards())
		} else if !l.with.Boards && l.with.TopBoards && top != nil {
			l.conn.Send(top)
		}
	}
	a.stale, a.pause = false, clock.PauseFor(now, broadcastPause)
	clear(a.boards)
	return time.Time{}
}
