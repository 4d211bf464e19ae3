package table

import (
	"time"

	"siam/hub/internal/stream/event"
)

// Event is one entry of a room's journal.
type Event = event.Event[Change]

// Change is what an event does to a table.
type Change interface {
	apply(t *Table, at time.Time)
}

// Apply follows one event.
func (t *Table) Apply(e Event) {
	t.V++
	e.Change.apply(t, e.At)
	t.touched = e.At
}

// Codec names each change in the journal.
var Codec = event.NewCodec(map[string]Change{
	"opened":      Opened{},
	"listed":      Listed{},
	"delisted":    Delisted{},
	"seated":      Seated{},
	"stood":       Stood{},
	"renamed":     Renamed{},
	"carryIssued": CarryIssued{},
	"carried":     Carried{},
	"moved":       Moved{},
	"ended":       Ended{},
	"newGame":     NewGame{},
	"clockReset":  ClockReset{},
	"warned":      Warned{},
	"offered":     Offered{},
	"declined":    Declined{},
	"takenBack":   TakenBack{},
	"paused":      Paused{},
	"resumed":     Resumed{},
	"teaching":    Teaching{},
	"queued":      Queued{},
	"unqueued":    Unqueued{},
	"said":        Said{},
	"muted":       Muted{},

	"seatAsked":          SeatAsked{},
	"seatAnswered":       SeatAnswered{},
	"newcomerActed":      NewcomerActed{},
	"newcomersThrownOut": NewcomersThrownOut{},
	"ejected":            Ejected{},
	"roomClosed":         RoomClosed{},
})
