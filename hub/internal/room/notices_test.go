package room

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/room/table"
)

// outbox keeps the notices of a house's rooms.
type outbox struct {
	mu   sync.Mutex
	sent []string
}

func (o *outbox) add(n notice.Notice) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sent = append(o.sent, fmt.Sprint(n.To, " ", n.Kind))
}

// notified checks the notices since the last call.
func (h *house) notified(want string) {
	h.Helper()
	synctest.Wait()
	h.outbox.mu.Lock()
	defer h.outbox.mu.Unlock()
	h.is(strings.Join(h.outbox.sent, ", "), want)
	h.outbox.sent = nil
}

func TestAPlayerIsToldOfTheirTurnUnlessTheyAreLooking(t *testing.T) {
	inBubble(t, func(h *house) {
		ada, bo := h.players(h.open(table.Setup{}))
		ada.plays(0, "@a1N")
		h.notified("")
		ada.says(`{"type":"invisible"}`)
		bo.says(`{"type":"chat","text":"hello"}`)
		h.notified("")
		bo.plays(1, "@a5S")
		h.notified("ada turn")
		ada.says(`{"type":"visible"}`)
		ada.plays(2, "a1E")
		bo.plays(3, "a5E")
		h.notified("")
		bo.Leave()
		ada.plays(4, "a1N")
		h.notified("bo turn")
	})
}

func TestAQuickGameTellsOnlyThatAFriendSatDown(t *testing.T) {
	inBubble(t, func(h *house) {
		setup := table.Setup{Start: game.Start(), Control: &[2]table.Control{{InitialMs: anHour}, {InitialMs: anHour}}}
		id, err := h.rooms.Open(h.Context(), table.Opening{Setup: setup, Seats: [2]*table.Player{nil, {Guest: "ada", Name: "Ada"}}})
		h.is(err, nil)
		bo := h.join(id, Visit{Guest: "bo"})
		bo.says(`{"type":"sit","side":"e","name":"Bo"}`)
		h.notified("ada seated")
		bo.plays(0, "@a1N")
		h.notified("")
	})
}

func TestShortTimeIsToldThoughAPageIsOpen(t *testing.T) {
	t.Parallel()
	inBubble(t, func(h *house) {
		h.join(h.leftInASlowGame(), Visit{Guest: "ada"})
		time.Sleep(21 * time.Hour)
		h.notified("ada short")
	})
}

func TestShortTimeIsToldOnceWithTheRoomOutOfMemoryAndAcrossRestarts(t *testing.T) {
	t.Parallel()
	inBubble(t, func(h *house) {
		id := h.leftInASlowGame()
		h.serve(19 * 60)
		h.restartAfter(3 * time.Hour)
		h.serve(50)
		h.is(h.rooms.Has(id), false)
		h.notified("")
		h.serve(11)
		h.notified("ada short")
		h.restartAfter(time.Minute)
		h.join(id, Visit{}).Leave()
		h.serve(5 * 60)
		h.notified("")
	})
}

func TestTheOpponentIsToldOnceThatSomeoneAsksForASeat(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		safari := h.join(id, Visit{Guest: "safari"})
		safari.says(`{"type":"askSeat","side":"e"}`)
		h.notified("bo asked")
		safari.says(`{"type":"answerSeat","on":false,"code":%q}`, guest.ID("safari").Alias(id)[:4])
		safari.says(`{"type":"askSeat","side":"e"}`)
		h.notified("")
	})
}
