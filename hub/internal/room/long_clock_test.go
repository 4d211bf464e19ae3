package room

import (
	"testing"
	"time"

	"siam/hub/internal/room/table"
)

const anHour = 3_600_000

// leftOnALongClock returns a game with an hour each, which both have left with Ada to move.
func (h *house) leftOnALongClock() string {
	id := h.open(table.Setup{Control: &[2]table.Control{{InitialMs: anHour}, {InitialMs: anHour}}})
	ada, bo := h.players(id)
	ada.plays(0, "@a1N")
	bo.plays(1, "@a5S")
	ada.Leave()
	bo.Leave()
	return id
}

// serve lets time pass, and wakes rooms each minute as the hub does.
func (h *house) serve(minutes int) {
	for range minutes {
		time.Sleep(time.Minute)
		for _, id := range h.disk.Awake(table.Kind) {
			h.is(h.rooms.Wake(h.Context(), id), nil)
		}
	}
}

func (h *house) stored(id string) *table.Table {
	t, err := Streams.Read(h.Context(), h.disk, id)
	h.is(err, nil)
	return t
}

func TestALongClockRunsOutOfMemoryAndItsFlagFallsOnTime(t *testing.T) {
	inBubble(t, func(h *house) {
		id, began := h.leftOnALongClock(), time.Now()
		h.serve(20)
		h.is(h.rooms.Has(id), false)
		cy := h.join(id, Visit{})
		cy.hears("snapshot")
		h.is(cy.last[0].Clock.E, anHour*2/3)
		cy.Leave()
		h.serve(30)
		h.is(h.rooms.Has(id), false)
		h.serve(15)
		h.is(h.stored(id).Game.Result.Reason, table.ByTime)
		h.is(h.stored(id).Game.Ended.Sub(began), time.Hour)
	})
}

func TestARestartIsNotChargedToALongClockThatIsOutOfMemory(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.leftOnALongClock()
		h.serve(10)
		h.stop()
		time.Sleep(5 * time.Hour)
		h.start()
		back := time.Now()
		h.serve(70)
		h.is(h.stored(id).Game.Ended.Sub(back).Truncate(5*time.Minute), time.Hour)
	})
}
