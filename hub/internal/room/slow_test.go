package room

import (
	"testing"
	"time"

	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

const minutesADay = 24 * 60

// leftInASlowGame returns a game of a day a move, which both have left with Ada to move.
func (h *house) leftInASlowGame() string {
	id := h.open(table.SetupOf(wire.NewRoom{Clock: &wire.Control{Days: 1}}, "ada"))
	ada, bo := h.players(id)
	ada.plays(0, "@a1N")
	bo.plays(1, "@a5S")
	ada.Leave()
	bo.Leave()
	return id
}

func (h *house) restartAfter(outage time.Duration) {
	h.stop()
	time.Sleep(outage)
	h.start()
}

func TestASlowGameRunsOutOfMemoryAndRestartsAddOnlyTheirLength(t *testing.T) {
	t.Parallel()
	inBubble(t, func(h *house) {
		id, began := h.leftInASlowGame(), time.Now()
		h.serve(600)
		h.is(h.rooms.Has(id), false)
		h.restartAfter(5 * time.Hour)
		h.serve(60)
		h.restartAfter(2 * time.Hour)
		h.serve(minutesADay - 660 - 30)
		h.is(h.rooms.Has(id), false)
		h.is(h.stored(id).Game.Result == nil, true)
		h.serve(35)
		h.is(h.stored(id).Game.Result.Reason, table.ByTime)
		h.is(h.stored(id).Game.Ended.Sub(began), (24+5+2)*time.Hour)
	})
}
