package room

import (
	"encoding/json"
	"testing"
	"time"

	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// attendance is what a connection that joins is told of who is there.
func (h *house) attendance(id string) (p wire.Presence) {
	h.Helper()
	err := h.rooms.Do(h.Context(), id, func(r *room) error {
		return json.Unmarshal(wire.Encode(r.whoIsThere(r.config.Clock.Now(), false)), &p)
	})
	h.is(err, nil)
	return p
}

func TestAPlayerOnAnotherPageIsHereAndIsNoSpectator(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		h.join(id, Visit{Guest: "bo", Background: true})
		h.join(id, Visit{Guest: "cy", Background: true})
		h.is(h.attendance(id).Seats.R.Elsewhere, false)
		bo.Leave()
		p := h.attendance(id)
		h.is(p.Seats.R.Here && p.Seats.R.Elsewhere, true)
		h.is(p.Watching, 0)
		watcher := h.join(id, Visit{Guest: "cy"})
		h.is(h.attendance(id).Watching, 1)
		watcher.Leave()
		h.is(h.attendance(id).Watching, 0)

		// After the game, the seat is kept for long enough to review it.
		ada.says(`{"type":"resign"}`)
		time.Sleep(table.SeatKept - time.Second)
		h.is(h.attendance(id).Seats.R.Here, true)
		time.Sleep(2 * time.Second)
		h.is(*h.attendance(id).Seats.R, wire.Attendance{WaitMs: 59_000})
		h.is(h.attendance(id).Watching, 0)
	})
}

func TestAWaitOfDaysGoesOnOutOfMemory(t *testing.T) {
	inBubble(t, func(h *house) {
		const day = 24 * time.Hour
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		ada.plays(0, "@a1N")
		bo.plays(1, "@e5S")
		h.is(h.attendance(id).Seats.E.GraceMs, (3 * day).Milliseconds())
		ada.Leave()
		bo.Leave()
		for _, left := range []time.Duration{2 * day, day, 0} {
			time.Sleep(day)
			h.is(h.rooms.Has(id), false)
			h.is(h.attendance(id).Seats.E.WaitMs, left.Milliseconds())
		}
		h.is(h.rooms.Act(h.Context(), id, "bo", table.Claim{}), nil)
	})
}
