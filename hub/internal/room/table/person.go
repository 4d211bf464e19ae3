package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// Knows returns the id under which the room knows a person.
func (t *Table) Knows(who guest.Person) guest.ID {
	return who.KnownBy(
		t.Seated,
		func(id guest.ID) bool { return t.seating(id).Shared > 0 || t.seating(id).Asking != "" },
		func(id guest.ID) bool { return t.placeInQueue(id) >= 0 },
		func(id guest.ID) bool { return slices.Contains(t.muted, id) },
		func(id guest.ID) bool {
			return id == t.Game.Players[game.Elephants].Guest || id == t.Game.Players[game.Rhinos].Guest
		},
		func(id guest.ID) bool { return id == t.Setup.Maker },
	)
}

// ViewerOf is Viewer for a person, who may have made the room in one browser and sat down in another.
func (t *Table) ViewerOf(who guest.Person) wire.Viewer {
	viewer := t.Viewer(t.Knows(who))
	viewer.Maker = who.Has(t.Setup.Maker)
	return viewer
}

// SnapshotFor is Snapshot for a person.
func (t *Table) SnapshotFor(who guest.Person, now time.Time) wire.Snapshot {
	snapshot := t.Snapshot(t.Knows(who), now)
	snapshot.Maker = who.Has(t.Setup.Maker)
	return snapshot
}

// is reports whether an id is the caller's, in any of their browsers.
func (c Call) is(id guest.ID) bool { return id != "" && (id == c.Guest || c.Person.Has(id)) }

// facesSelf reports whether two players have become one person since they sat down.
func (t *Table) facesSelf(call Call) bool {
	return t.full() && !t.Setup.OneDevice && call.is(t.Seats[game.Elephants].Guest) && call.is(t.Seats[game.Rhinos].Guest)
}

var errFacesSelf = refusal.AlreadySeated.Saying("person.errBothSeats")
