package room

import (
	"errors"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

// Request is a client's message, checked for form.
type Request struct {
	Type   string
	Pace   Pace
	action table.Action
	run    runner
}

// ReadRequest reads one client message by its row in requestTypes. Its error is
// a bad_message refusal, and the Request then holds the type alone, if that is a known one.
func ReadRequest(message []byte) (Request, error) {
	var f fields
	if err := wire.Decode(message, &f); err != nil {
		return Request{}, err
	}
	row, known := requestTypes[f.Type]
	if !known {
		return Request{}, wire.UnknownType(f.Type)
	}
	action, err := row.read(f)
	if err != nil {
		return Request{Type: f.Type}, err
	}
	return Request{Type: f.Type, Pace: row.pace, action: action, run: row.run}, nil
}

// answer carries out a listener's request, or tells them why not.
func (r *room) answer(l *Listener, request Request) {
	// Whoever meets stream.ErrReloading is about to be disconnected, and may send the
	// request again: a refusal would make a page give up a move that can stand.
	if err := r.carryOut(l, request); err != nil && !errors.Is(err, stream.ErrReloading) {
		l.refuse(request.Type, err)
	}
}

func (l *Listener) refuse(request string, err error) {
	refused := refusal.Of(err)
	metrics.Refused(string(refused.Code))
	l.send(wire.ErrorFor(request, refused, l.Lang))
}

func (r *room) carryOut(l *Listener, request Request) error {
	if request.run != nil {
		return request.run(r, l, request.action)
	}
	return r.act(l.Guest, request.action)
}

func (r *room) runPing(l *Listener, _ table.Action) error {
	r.pong(l)
	return nil
}

func (r *room) pong(l *Listener) {
	l.send(wire.Pong{Type: "pong", At: r.table.V, Clock: r.table.Clock(r.config.Clock.Now())})
}

func (r *room) runMove(l *Listener, move table.Action) error {
	began := time.Now()
	err := r.act(l.Guest, move)
	if err == nil {
		metrics.MoveTook(time.Since(began))
	}
	return err
}

// runSit keeps the name even if the seat is refused: the guest then chats under it.
func (r *room) runSit(l *Listener, sit table.Action) error {
	l.name = sit.(table.Sit).Name
	return r.act(l.Guest, sit)
}

// runRename renames a player's seat, or else a spectator's connection.
func (r *room) runRename(l *Listener, rename table.Action) error {
	l.name = rename.(table.Rename).Name
	if l.viewer.You == "" {
		r.presence.stale = true
		return nil
	}
	if r.table.Setup.Party != "" {
		return table.ErrFixedRoom // the party names its players
	}
	return r.act(l.Guest, rename)
}

// runSay adds the name that a spectator speaks under.
func (r *room) runSay(l *Listener, action table.Action) error {
	say := action.(table.Say)
	say.Name = l.name
	return r.act(l.Guest, say)
}

// runCarry makes the code that moves a seat. Only its digest is stored.
func (r *room) runCarry(l *Listener, _ table.Action) error {
	code := guest.NewToken()
	err := r.act(l.Guest, table.IssueCarry{Digest: guest.Digest(code)})
	if err == nil {
		l.send(wire.CarryCode{Type: "carryCode", Code: code, ExpiresMs: table.CarryLife.Milliseconds()})
	}
	return err
}
