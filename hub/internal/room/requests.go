package room

import (
	"cmp"
	"errors"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

var errOvertaken = refusal.Stale.New("overtaken")

// Request is a client's message, checked for form.
type Request struct {
	Type   string
	Pace   Pace
	action table.Action
	run    runner
	ticket wire.Ticket
	after  *int          // the version whose position the request is for, if it is bound to one
	found  [][]game.Move // fair starts, once they have been searched for
}

// ReadRequest reads one client message by its row in requestTypes. Its error is
// a bad_message refusal, and the Request then holds only what its answer names.
func ReadRequest(message []byte) (Request, error) {
	var f fields
	decodeErr, ticketErr := wire.Decode(message, &f), f.Check()
	var request Request
	if ticketErr == nil {
		request.ticket = f.Ticket
	}
	if err := cmp.Or(decodeErr, ticketErr); err != nil {
		return request, err
	}
	row, known := requestTypes[f.Type]
	if !known {
		return request, wire.UnknownType(f.Type)
	}
	request.Type = f.Type
	action, err := row.read(f)
	if err != nil {
		return request, err
	}
	request.Pace, request.action, request.run = row.pace, action, row.run
	if row.positional && f.RequestID != "" {
		request.after = f.After
	}
	return request, nil
}

// answer carries out a listener's request, or tells them why not.
func (r *room) answer(l *Listener, request Request) {
	if err := l.allows(request); err != nil {
		l.reply(request, err)
		return
	}
	err := r.withinShare(l, request)
	if need, searches := errors.AsType[table.NoStart](err); searches && request.found == nil {
		r.answerAfterSearch(l, request, need)
		return
	}
	// Whoever meets stream.ErrReloading is about to be disconnected, and may send the
	// request again: a refusal would make a page give up a move that can stand.
	if !errors.Is(err, stream.ErrReloading) {
		l.reply(request, err)
	}
}

// reply sends a request's refusal or, if it has an id, its acknowledgement.
func (l *Listener) reply(request Request, err error) {
	id := request.ticket.RequestID
	if err == nil {
		if id != "" {
			l.send(wire.Ack{Type: "ack", RequestID: id})
		}
		return
	}
	refused := refusal.Of(err)
	metrics.Refused(string(refused.Code))
	message := wire.ErrorFor(request.Type, refused, l.Lang)
	message.RequestID = id
	l.send(message)
}

func (r *room) carryOut(l *Listener, request Request) error {
	if request.run != nil {
		return request.run(r, l, request)
	}
	return r.grant(l.Guest, request)
}

// grant has the table decide on a request's action, unless it has done so before.
func (r *room) grant(who guest.ID, request Request) error {
	now := r.config.Clock.Now()
	if err := r.settle(now, who); err != nil {
		return err
	}
	return r.stream.Once(who, request.ticket, func() error {
		if request.after != nil && r.table.ChangedSince(*request.after) {
			return errOvertaken
		}
		call := r.call(who, now)
		call.Found = request.found
		return r.decide(request.action, call)
	})
}

func (r *room) runPing(l *Listener, _ Request) error {
	r.pong(l)
	return nil
}

func (r *room) pong(l *Listener) {
	l.send(wire.Pong{Type: "pong", At: r.table.V, Clock: r.table.Clock(r.config.Clock.Now())})
}

func (r *room) runMove(l *Listener, move Request) error {
	began := time.Now()
	err := r.grant(l.Guest, move)
	if err == nil {
		metrics.MoveTook(time.Since(began))
	}
	return err
}

// runSit keeps the name even if the seat is refused: the guest then chats under it.
func (r *room) runSit(l *Listener, sit Request) error {
	r.setName(l, sit.action.(table.Sit).Name)
	return r.grant(l.Guest, sit)
}

// runRename renames a player's seat, or else a spectator's connection.
func (r *room) runRename(l *Listener, rename Request) error {
	r.setName(l, rename.action.(table.Rename).Name)
	if l.viewer.You == "" {
		r.presence.stale = true
		return nil
	}
	if r.table.Setup.Party != "" {
		return table.ErrFixedRoom // the party names its players
	}
	return r.grant(l.Guest, rename)
}

// runSay adds the name that a spectator speaks under.
func (r *room) runSay(l *Listener, request Request) error {
	say := request.action.(table.Say)
	say.Name = l.name
	request.action = say
	return r.grant(l.Guest, request)
}

// runCarry makes the code that moves a seat. Only its digest is stored, so a
// repeated request gets a new code, which replaces the one that was lost.
func (r *room) runCarry(l *Listener, request Request) error {
	if !r.config.People.Settled(l.person.Browser, l.Guest) && r.table.Seated(l.Guest) {
		return errBorrowedSeat
	}
	code := guest.NewToken()
	request.action, request.ticket.RequestID = table.IssueCarry{Digest: guest.Digest(code)}, ""
	err := r.grant(l.Guest, request)
	if err == nil {
		l.send(wire.CarryCode{Type: "carryCode", Code: code, ExpiresMs: table.CarryLife.Milliseconds()})
	}
	return err
}
