package room

import (
	"slices"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/socket"
)

// errBorrowedSeat keeps a stranger who has been joined from taking a seat beyond the reach of an undo.
var errBorrowedSeat = refusal.NotAllowed.Saying("person.errBorrowedSeat")

// follow has the room know a new listener by their person, for as long as they stay.
func (r *room) follow(l *Listener) {
	browser := l.Guest
	l.unfollow = r.config.People.Follow(browser, func() {
		l.actor.Post(func(r *room) { r.personChanged(l) })
	})
	l.person = r.personOf(l, browser)
	r.identify(l)
}

// personOf returns a browser's person. One that is cut off is nobody, and loses its connection.
func (r *room) personOf(l *Listener, browser guest.ID) guest.Person {
	who := r.config.People.Of(browser)
	if who.CutOff {
		l.conn.Close(socket.CutOff, "")
		return guest.Person{}
	}
	return who
}

// personChanged brings a listener up to date after a join, a cut-off or an undo.
func (r *room) personChanged(l *Listener) {
	if !r.audience.has(l) {
		return
	}
	was := l.Guest
	r.audience.remove(l)
	l.person = r.personOf(l, l.person.Browser)
	r.identify(l)
	r.audience.add(l)
	r.askIfBack(l)
	r.takeAttendance(r.config.Clock.Now())
	if viewer := r.table.ViewerOf(l.person); viewer != l.viewer || l.Guest != was {
		l.viewer = viewer
		if l.Presence {
			r.sendViewer(l)
			r.sendChat(l)
		}
		r.sendOptions(l)
		r.offerCommentary(l)
	}
}

func (r *room) identify(l *Listener) {
	l.Guest = r.table.Knows(l.person)
	l.holder = r.table.HolderFor(l.Guest)
}

// recognise follows a change of the table, which may know a person by another of
// their ids, or have let them share a seat. It reports whether it did.
func (r *room) recognise(before *table.Table) (changed bool) {
	listeners := r.audience.joined
	if len(before.Newcomers)+len(r.table.Newcomers) > 0 && !r.table.SameViewers(before) {
		listeners = r.audience.all
	}
	for _, l := range slices.Clone(listeners) {
		if id := r.table.Knows(l.person); id != l.Guest || r.table.HolderFor(id) != l.holder {
			r.audience.remove(l)
			r.identify(l)
			r.audience.add(l)
			changed = true
		}
	}
	return changed
}
