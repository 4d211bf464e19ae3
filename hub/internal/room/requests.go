package room

import (
	"errors"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// answer carries out a listener's request, or tells them why not.
func (r *room) answer(l *Listener, request wire.Request) {
	// Whoever meets errReloading is about to be disconnected, and may send the
	// request again: a refusal would make a page give up a move that can stand.
	if err := r.carryOut(l, request); err != nil && !errors.Is(err, errReloading) {
		l.refuse(request.Type, err)
	}
}

func (l *Listener) refuse(request string, err error) {
	refused := refusal.Of(err)
	metrics.Refused(string(refused.Code))
	l.send(wire.ErrorFor(request, refused, l.Lang))
}

func (r *room) carryOut(l *Listener, request wire.Request) error {
	switch request.Type {
	case "ping":
		r.pong(l)
		return nil
	case "move":
		began := time.Now()
		err := r.act(l.Guest, table.Move{Ply: request.Ply, Move: request.Move, After: request.After})
		if err == nil {
			metrics.MoveTook(time.Since(began))
		}
		return err
	case "carry":
		code := guest.NewToken()
		err := r.act(l.Guest, table.IssueCarry{Digest: guest.Digest(code)})
		if err == nil {
			l.send(wire.CarryCode{Type: "carryCode", Code: code, ExpiresMs: table.CarryLife.Milliseconds()})
		}
		return err
	case "sit":
		l.name = request.Name
	case "rename":
		l.name = request.Name
		if l.viewer.You == "" {
			r.presence.stale = true
			return nil
		}
		if r.table.Setup.Party != "" {
			return table.ErrFixedRoom // the party names its players
		}
	}
	return r.act(l.Guest, actionOf(request, l.name))
}

func (r *room) pong(l *Listener) {
	l.send(wire.Pong{Type: "pong", At: r.table.V, Clock: r.table.Clock(time.Now())})
}

// actionOf returns what a request asks of the table. The name is a spectator's.
func actionOf(request wire.Request, name string) table.Action {
	switch request.Type {
	case "sit":
		return table.Sit{Side: request.Side, Name: request.Name}
	case "resign":
		return table.Resign{}
	case "rename":
		return table.Rename{Name: request.Name, Side: request.Seat}
	case "stand":
		return table.Stand{}
	case "unseat":
		return table.Unseat{Side: request.Side}
	case "bot":
		return table.SeatBot{Side: request.Side, Level: request.Level}
	case "offer":
		return table.Propose{Kind: request.Kind}
	case "accept":
		return table.Accept{Kind: request.Kind}
	case "decline":
		return table.Decline{Kind: request.Kind}
	case "claim":
		return table.Claim{}
	case "chat", "react":
		return table.Say{Name: name, Text: request.Text, Reaction: request.Reaction}
	case "list":
		return table.List{Listed: request.Listed}
	}
	panic("room: wire let through a request of type " + request.Type)
}
