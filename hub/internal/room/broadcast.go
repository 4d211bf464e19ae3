package room

import (
	"slices"

	"siam/game"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// welcome brings a new listener up to date, by events if it can.
func (r *room) welcome(l *Listener) {
	now := r.config.Clock.Now()
	r.audience.add(l)
	r.askIfBack(l)
	r.takeAttendance(now)
	l.viewer = r.table.ViewerOf(l.person)
	if !r.catchUp(l) {
		r.sendSnapshot(l)
	}
	r.sendOptions(l)
	if l.Presence {
		l.send(r.whoIsThere(now, l.viewer.You != ""))
	}
}

func (r *room) catchUp(l *Listener) bool {
	if l.Since == nil {
		return false
	}
	// A client that has such an event may still have missed the snapshot after it.
	if changed := r.table.ResetAt(); changed > 0 && *l.Since <= changed {
		return false
	}
	missed, held := r.history.since(*l.Since, r.table.V)
	if !held {
		return false
	}
	r.sendEvents(l, missed)
	if r.table.Unhushed(*l.Since) && (l.Presence || l.viewer.You != "") {
		r.sendChat(l)
	}
	if l.Presence {
		r.sendViewer(l)
		r.pong(l)
	}
	return true
}

// broadcast tells everyone of the events that led from before to the present
// table. The players hear first.
func (r *room) broadcast(before *table.Table, messages []eventMessage) {
	t := r.table
	viewersChanged := !t.SameViewers(before)
	turnChanged := viewersChanged || before.ChangedAt() != t.ChangedAt() || before.Game.Paused != t.Game.Paused
	if turnChanged {
		r.options = r.options[:0]
	}
	unhushed := viewersChanged && t.Unhushed(before.V)
	update := func(l *Listener) {
		was := l.viewer
		if viewersChanged {
			l.viewer = t.ViewerOf(l.person)
		}
		r.sendEvents(l, messages)
		if before.ResetAt() != t.ResetAt() {
			r.sendSnapshot(l)
		}
		if unhushed && was.You != "" {
			r.sendChat(l)
		}
		if l.Presence && l.viewer != was {
			r.sendViewer(l)
		}
		if turnChanged {
			r.sendOptions(l)
		}
	}

	var players []*Listener
	for _, side := range [...]game.Side{t.Game.Position().Turn(), t.Game.Position().Turn().Other()} {
		if seat := t.Seats[side]; seat != nil && (len(players) == 0 || players[0].holder != seat.Guest) {
			players = append(players, r.audience.byGuest[seat.Guest]...)
		}
	}
	for _, l := range players {
		update(l)
	}
	for _, l := range r.audience.all {
		if !t.Seated(l.Guest) {
			update(l)
		}
	}
}

func (r *room) sendEvents(l *Listener, events []eventMessage) {
	for _, event := range events {
		if event.hushed && l.viewer.You != "" && r.table.Hushes(event.v) {
			l.send(wire.Hidden(event.v))
		} else {
			l.share(event.message)
		}
	}
}

func (r *room) sendSnapshot(l *Listener) {
	snapshot := r.table.SnapshotFor(l.person, r.config.Clock.Now())
	if l.Recent {
		snapshot = snapshot.Recent()
	}
	l.send(snapshot)
}

func (r *room) sendChat(l *Listener) {
	l.send(wire.ChatLog{Type: "chatLog", Chat: r.table.ChatFor(l.Guest)})
}

func (r *room) sendViewer(l *Listener) {
	you := wire.You{Type: "you", Viewer: l.viewer}
	you.Me = l.Guest.Alias(r.table.ID)
	l.send(you)
}

// optionsCache holds the present position's options in each form that someone
// has needed, so that a crowd costs one encoding for each language.
type optionsCache []encodedOptions

type encodedOptions struct {
	lang    text.Lang
	aids    bool
	message []byte
}

func (r *room) sendOptions(l *Listener) {
	t := r.table
	if !l.Options || !t.Playing() || t.Game.Paused {
		return
	}
	position, aids := t.Game.Position(), l.viewer.Aids
	if !aids && !t.Holds(l.Guest, position.Turn()) {
		return
	}
	i := slices.IndexFunc(r.options, func(o encodedOptions) bool { return o.lang == l.Lang && o.aids == aids })
	if i < 0 {
		i = len(r.options)
		r.options = append(r.options, encodedOptions{l.Lang, aids, wire.TurnOptions(t.V, t.Game.Rules, position, aids, l.Lang)})
	}
	l.share(r.options[i].message)
}
