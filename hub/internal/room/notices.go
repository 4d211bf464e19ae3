package room

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/room/table"
)

// notify tells the players who are not looking what some events mean for them.
func (r *room) notify(before *table.Table, events []table.Event) {
	t := r.table
	if r.config.Notify == nil {
		return
	}
	if answered, is := events[len(events)-1].Change.(table.SeatAnswered); is && answered.Yes {
		newest := t.Newcomers[len(t.Newcomers)-1]
		r.config.Notify(notice.Notice{To: newest.Holder, Kind: notice.Shared, Place: t.ID})
	}
	if asked, is := events[0].Change.(table.SeatAsked); is {
		r.tellOfAsking(asked.Holder, events[0].At)
	}
	if !t.Playing() || t.Game.Paused {
		return
	}
	turn := t.Game.Position().Turn()
	cause := events[0].Change
	if _, moved := cause.(table.Moved); moved && !before.Playing() {
		cause = events[len(events)-1].Change // a fair start comes before the seating that brings it on
	}
	switch c := cause.(type) {
	case table.Warned:
		r.tell(turn, notice.Short)
	case table.Seated:
		r.tell(c.Side.Other(), notice.Seated)
	default:
		newTurn := before.ChangedAt() != t.ChangedAt() || before.Game.Paused
		if newTurn && (t.Slow() || t.Game.Control == nil) {
			r.tell(turn, notice.Turn)
		}
	}
}

// askedPause keeps a spectator from ringing a player's phone by asking again and again.
const askedPause = 10 * time.Minute

// tellOfAsking calls the opponent of a seat's holder. They have no other reason to come while that seat is to move.
func (r *room) tellOfAsking(holder guest.ID, now time.Time) {
	for _, side := range table.Sides {
		if r.table.Holds(holder, side) && !r.askedLately.Lasts(now) {
			r.askedLately = clock.PauseFor(now, askedPause)
			r.tell(side.Other(), notice.Asked)
		}
	}
}

func (r *room) tell(side game.Side, kind notice.Kind) {
	t := r.table
	player, opponent := t.Seats[side], t.Seats[side.Other()]
	// The computer answers at once, and so does someone at the same device.
	expected := opponent.Bot > 0 || opponent.Guest == player.Guest || r.isLooking(player.Guest)
	// The one warning always goes, since a page can be open with nobody before it.
	if player.Guest == "" || expected && kind != notice.Short {
		return
	}
	n := notice.Notice{To: player.Guest, Kind: kind, Place: t.ID, Opponent: opponent.Name}
	if t.Slow() {
		n.Deadline, _ = t.Deadline(0)
	}
	for _, n.To = range append(t.NewcomersOf(player.Guest), player.Guest) {
		r.config.Notify(n)
	}
}

func (r *room) isLooking(who guest.ID) bool {
	return slices.ContainsFunc(r.audience.byGuest[who], func(l *Listener) bool { return !l.hidden && !l.Background })
}

// runVisible serves the requests by which a page says whether it is on the screen.
func runVisible(visible bool) runner {
	return func(_ *room, l *Listener, _ Request) error {
		l.hidden = !visible
		return nil
	}
}
