package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// maxQueue is how many spectators can wait to play.
const maxQueue = 12

// Challenger is a spectator who waits to play the winner.
type Challenger struct {
	V     int      `json:"-"` // the version at which they asked
	Guest guest.ID `json:"guest"`
	Name  string   `json:"name"`
}

func (t *Table) placeInQueue(who guest.ID) int {
	return slices.IndexFunc(t.Queue, func(c Challenger) bool { return c.Guest == who })
}

// JoinQueue asks for the next seat that is given up.
type JoinQueue struct{ Name string }

func (a JoinQueue) decide(t *Table, call Call) ([]Change, error) {
	switch {
	case call.Guest == "":
		return nil, errNoToken
	case t.Setup.Party != "" || t.Setup.Imported:
		return nil, ErrFixedRoom
	case t.Seated(call.Guest):
		return nil, refusal.AlreadySeated.Saying("seating.seated")
	case t.placeInQueue(call.Guest) >= 0:
		return nil, nil
	case !t.full():
		return nil, refusal.NotAllowed.Saying("seating.seatFree")
	case t.Setup.OneDevice:
		return nil, refusal.NotAllowed.Saying("seating.oneDevice")
	}
	joined := Queued{Challenger{Guest: call.Guest, Name: t.distinct(a.Name, call.Guest)}}
	if len(t.Queue) < maxQueue {
		return []Change{joined}, nil
	}
	for _, waiting := range t.Queue {
		if !slices.Contains(call.Waiting, waiting.Guest) {
			return []Change{Unqueued{waiting.Guest}, joined}, nil
		}
	}
	return nil, refusal.NotAllowed.Saying("seating.queueFull", "max", maxQueue)
}

// LeaveQueue gives up one's place in the queue.
type LeaveQueue struct{}

func (LeaveQueue) decide(t *Table, call Call) ([]Change, error) {
	if t.placeInQueue(call.Guest) < 0 {
		return nil, nil
	}
	return []Change{Unqueued{call.Guest}}, nil
}

// GiveWay hands the caller's seat, or that of the computer opposite, to the next
// in the queue. Unlike Stand, it changes nothing if they have gone meanwhile.
type GiveWay struct{ Side game.Side }

func (a GiveWay) decide(t *Table, call Call) ([]Change, error) {
	if _, err := t.player(call); err != nil {
		return nil, err
	}
	if err := t.seatsCanChange(); err != nil {
		return nil, err
	}
	if seat := t.Seats[a.Side]; !t.Holds(call.Guest, a.Side) && (seat == nil || seat.Bot == 0) {
		return nil, errSeatTaken
	}
	if t.nextInQueue(call) < 0 {
		return nil, refusal.NotAllowed.Saying("seating.nobodyWaits")
	}
	return t.free(a.Side, call), nil
}

// nextInQueue returns the place of the first who is here, or -1.
func (t *Table) nextInQueue(call Call) int {
	return slices.IndexFunc(t.Queue, func(c Challenger) bool { return slices.Contains(call.Waiting, c.Guest) && !t.Seated(c.Guest) })
}

// free empties a seat, and gives it to the first in the queue who is here. Those
// who are away when their turn comes lose their place.
func (t *Table) free(side game.Side, call Call) []Change {
	changes := []Change{Stood{side}}
	for i, next := range t.Queue {
		if i == t.nextInQueue(call) {
			return append(changes, t.seat(side, Player{Guest: next.Guest, Name: next.Name}, call)...)
		}
		changes = append(changes, Unqueued{next.Guest})
	}
	return changes
}

// Queued records a JoinQueue.
type Queued struct{ Challenger }

func (c Queued) apply(t *Table, _ time.Time) {
	c.V = t.V
	t.Queue = append(slices.Clip(t.Queue), c.Challenger)
}

// Unqueued records that a guest left the queue without a seat.
type Unqueued struct {
	Guest guest.ID `json:"guest"`
}

func (c Unqueued) apply(t *Table, _ time.Time) { t.unqueue(c.Guest) }

func (t *Table) unqueue(who guest.ID) {
	if i := t.placeInQueue(who); i >= 0 {
		t.Queue = slices.Concat(t.Queue[:i], t.Queue[i+1:])
	}
}
