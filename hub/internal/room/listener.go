package room

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/guest"
	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// Conn is a client's connection. None of its methods may block.
type Conn interface {
	Send(message []byte)
	SendInTurn(message []byte)
	Close(code socket.Code, reason string)
	Lag() time.Duration
	// Probe asks the client for a sign of life, and calls alive from another goroutine if one comes.
	Probe(alive func())
}

// Visit is who connects, and what they ask for.
type Visit struct {
	Guest    guest.ID // empty for a connection with no identity; a Listener's is the id under which the room knows its person
	Addr     netip.Addr
	Lang     text.Lang
	Since    *int // the version to catch up from; nil for a snapshot
	Options  bool // send options messages
	Presence bool // send presence and you messages
	// Commentary asks for commentary messages, which only those with aids get.
	Commentary bool
	// Behind is the browser that shows a frame. It has no say in the room, and a player's gets no commentary.
	Behind guest.ID
	// Background says that the guest is on another page, which will call them back.
	Background bool
	Lesson     bool // that page is the lesson
	Recent     bool // snapshots list only the latest games
	WatchOnly  bool // the guest came by the watch-only id
}

// Listener is one connection's place in a room. Any goroutine may call its
// methods; its fields belong to the room's.
type Listener struct {
	Visit
	actor  *actor.Actor[*room]
	conn   Conn
	name   string
	viewer wire.Viewer
	hidden bool // its page has said that it is not on the screen
	slot   int  // its index in audience.all

	// Once told, it has that edition of the commentary. While holding, its messages wait for a remark.
	told, holding bool
	edition       int
	held          [][]byte

	// During play the players see earlierName, if the name was given at version heldFrom.
	earlierName string
	heldFrom    int

	holder   guest.ID // Guest, or the player whose seat Guest shares
	person   guest.Person
	unfollow func() // never changes once the listener has joined
}

// Ask passes a request to the room, which answers on the connection. It waits
// until the room takes it, which holds back a client that sends too fast.
func (l *Listener) Ask(request Request) {
	l.actor.Post(func(r *room) {
		r.askIfBack(l)
		r.answer(l, request)
	})
}

// Refuse answers a request with an error, after the answers to earlier ones.
func (l *Listener) Refuse(request Request, err error) {
	l.actor.Post(func(r *room) {
		if r.stream.CarriedOut(l.Guest, request.ticket) {
			err = nil // only the repetition came too fast
		}
		l.reply(request, err)
	})
}

// Leave takes the listener out of the room. It is the last call.
func (l *Listener) Leave() {
	l.unfollow()
	l.actor.Post(func(r *room) {
		r.audience.remove(l)
		r.takeAttendance(r.config.Clock.Now())
	})
}

func (l *Listener) send(message any) {
	if l.holding {
		l.held = append(l.held, wire.Encode(message))
	} else {
		l.conn.Send(wire.Encode(message))
	}
}

// share sends a message that many get. Spectators take turns, so that a crowd
// delays no player, in this room or another.
func (l *Listener) share(message []byte) {
	switch {
	case l.holding:
		l.held = append(l.held, message)
	case l.viewer.You == "":
		l.conn.SendInTurn(message)
	default:
		l.conn.Send(message)
	}
}

// release sends the messages that have been held back.
func (l *Listener) release() {
	l.holding = false
	for _, message := range l.held {
		l.share(message)
	}
	clear(l.held)
	l.held = l.held[:0]
}

// CloseCode tells the sockets of a room or party that leaves memory what to expect.
func CloseCode(why error) socket.Code {
	switch {
	case errors.Is(why, actor.ErrShutdown):
		return socket.GoingAway
	case errors.Is(why, actor.ErrPanic):
		return socket.Failed
	}
	return socket.Restart
}

// audience is everyone connected to a room.
type audience struct {
	all       []*Listener
	byGuest   map[guest.ID][]*Listener // a guest's tabs and devices, and their newcomers'
	joined    []*Listener              // those whose person has other browsers
	unknown   int                      // connections with no identity, apart from those in the background
	elsewhere int                      // guests whose every connection is in the background
}

func (a *audience) empty() bool { return len(a.all) == 0 }

func (a *audience) has(l *Listener) bool { return l.slot < len(a.all) && a.all[l.slot] == l }

func (a *audience) add(l *Listener) {
	l.slot = len(a.all)
	a.all = append(a.all, l)
	if len(l.person.Joined) > 0 {
		a.joined = append(a.joined, l)
	}
	if l.holder == "" {
		if !l.Background {
			a.unknown++
		}
		return
	}
	if a.byGuest == nil {
		a.byGuest = map[guest.ID][]*Listener{}
	}
	a.countElsewhere(l.holder, -1)
	a.byGuest[l.holder] = append(a.byGuest[l.holder], l)
	a.countElsewhere(l.holder, +1)
}

func (a *audience) remove(l *Listener) {
	last := len(a.all) - 1
	a.all[l.slot], a.all[last].slot = a.all[last], l.slot
	a.all = slices.Delete(a.all, last, last+1)
	if i := slices.Index(a.joined, l); i >= 0 {
		a.joined = slices.Delete(a.joined, i, i+1)
	}
	if l.holder == "" {
		if !l.Background {
			a.unknown--
		}
		return
	}
	a.countElsewhere(l.holder, -1)
	a.byGuest[l.holder] = slices.DeleteFunc(a.byGuest[l.holder], func(other *Listener) bool { return other == l })
	a.countElsewhere(l.holder, +1)
	if len(a.byGuest[l.holder]) == 0 {
		delete(a.byGuest, l.holder)
	}
}
