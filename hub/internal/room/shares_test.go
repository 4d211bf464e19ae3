package room

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
)

// refusals counts those that a tab has had for its pace since the last call.
func (t *tab) refusals() (n int) {
	messages, _ := t.take(1 << 20)
	for _, m := range messages {
		if m.Code == "rate_limited" {
			n++
		}
	}
	return n
}

func TestALoopOfOffersIsPacedAndTheGameStillEnds(t *testing.T) {
	for _, paced := range []bool{true, false} {
		inBubble(t, func(h *house) {
			h.rooms.config.Paced = paced
			id := h.open(table.Setup{})
			ada, bo := h.players(id)
			ada.says(`{"type":"offer","kind":"pause"}`)
			bo.says(`{"type":"accept","kind":"pause"}`)
			for range writing.Guest.Burst {
				ada.says(`{"type":"offer","kind":"resume"}`)
				ada.says(`{"type":"decline","kind":"resume"}`)
			}
			h.is(ada.refusals() > 0, paced)
			again := h.join(id, Visit{Guest: "ada"})
			again.says(`{"type":"decline","kind":"resume"}`)
			h.is(again.refusals() > 0, paced)

			ada.says(`{"type":"offer","kind":"resume"}`)
			bo.says(`{"type":"accept","kind":"resume"}`)
			ada.plays(0, "@a1N")
			bo.says(`{"type":"offer","kind":"draw"}`)
			ada.says(`{"type":"accept","kind":"draw"}`)
			h.is(ada.refusals()+bo.refusals(), 0)
			view, err := h.rooms.View(h.Context(), id)
			h.is(err, nil)
			h.is(view.Game.Result.Reason, table.ByAgreement)

			time.Sleep(writing.Guest.Every)
			ada.says(`{"type":"stand"}`)
			ada.hears("stood")
		})
	}
}

func TestNewTokensThatSitAndStandShareTheirAddress(t *testing.T) {
	inBubble(t, func(h *house) {
		h.rooms.config.Paced = true
		id, err := h.rooms.Open(h.Context(), table.Opening{Setup: table.Setup{Start: game.Start()}})
		h.is(err, nil)
		loop, refused := netip.MustParseAddr("192.0.2.1"), 0
		for i := range writing.Address.Burst + 10 {
			passer := h.join(id, Visit{Guest: guest.ID(fmt.Sprint(i)), Addr: loop})
			passer.says(`{"type":"sit","side":"e","name":"Loop"}`)
			refused += passer.refusals()
			passer.says(`{"type":"stand"}`)
			passer.Leave()
		}
		h.is(refused, 10)
		ada := h.join(id, Visit{Guest: "ada", Addr: loop.Next()})
		ada.says(`{"type":"sit","side":"e","name":"Ada"}`)
		ada.hears("snapshot seated")
	})
}

func TestOnlyThoseWhoAskGetASnapshotOfRecentGames(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		for range 25 {
			ada.says(`{"type":"resign"}`)
			ada.says(`{"type":"offer","kind":"rematch"}`)
			bo.says(`{"type":"accept","kind":"rematch"}`)
		}
		for recent, games := range map[bool]int{false: 25, true: 20} {
			reader := h.join(id, Visit{Recent: recent})
			reader.hears("snapshot")
			h.is(strings.Count(reader.last[0].raw, `"players"`), games)
		}
	})
}
