package room

import (
	"strings"
	"testing"
	"time"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
)

const hello = `{"type":"chat","text":"hello","requestId":"1"}`

func TestARequestWithAnIDIsCarriedOutOnceAlsoAcrossARestart(t *testing.T) {
	inBubble(t, func(h *house) {
		const move = `{"type":"move","ply":0,"move":"@a1N","requestId":"2"}`
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		for _, request := range []string{hello, hello, move, move} {
			ada.says("%s", request)
		}
		ada.hears("chat ack ack moved ack ack")
		h.is(ada.last[1].raw, `{"type":"ack","requestId":"1"}`)
		bo.hears("chat moved")

		h.stop()
		h.start()
		ada, bo = h.players(id)
		ada.says(hello)
		ada.says(move)
		ada.Refuse(h.read(hello), refusal.RateLimited.New("tooFast"))
		ada.hears("ack ack ack")
		bo.says(hello)
		bo.hears("chat ack") // Ada's ids are not Bo's
		for range 2 {
			bo.says(`{"type":"chat","text":"hello"}`)
		}
		bo.hears("chat chat")
	})
}

func TestARequestWhoseWriteWentUnansweredIsCarriedOutOnce(t *testing.T) {
	for _, f := range []fault{full, hung, mute} {
		inBubble(t, func(h *house) {
			id := h.open(table.Setup{})
			ada, _ := h.players(id)
			h.disk.set(f)
			ada.says(hello)
			time.Sleep(4 * time.Second)
			ada.hears("error:unavailable")
			h.disk.set(healthy)
			time.Sleep(10 * time.Second)

			ada, _ = h.players(id)
			ada.says(hello)
			ada.hears(map[fault]string{full: "chat ack", hung: "chat ack", mute: "ack"}[f])
		})
	}
}

func TestCheckOnlyTellsWhatBecameOfARequest(t *testing.T) {
	inBubble(t, func(h *house) {
		const check = `{"type":"chat","text":"hello","requestId":"1","checkOnly":true}`
		ada, _ := h.players(h.open(table.Setup{}))
		ada.says(check)
		ada.hears("error:stale")
		h.is(strings.Contains(ada.last[0].raw, `"for":"chat","requestId":"1"`), true)
		ada.says(hello)
		ada.says(check)
		ada.hears("chat ack ack")
	})
}

func TestARequestDoesNotLandInALaterPositionOrGame(t *testing.T) {
	inBubble(t, func(h *house) {
		ada, bo := h.players(h.open(table.Setup{}))
		late := func(after int) {
			for _, request := range []string{`"resign"`, `"claim"`, `"stand"`, `"offer","kind":"draw"`, `"accept","kind":"draw"`, `"decline","kind":"draw"`} {
				ada.says(`{"type":%s,"after":%d,"requestId":"late"}`, request, after)
				ada.hears("error:stale")
			}
		}
		ada.plays(0, "@a1N")
		bo.says(`{"type":"offer","kind":"draw"}`)
		ada.hears("moved offered")
		late(2)

		ada.says(`{"type":"resign","after":3,"requestId":"in time"}`)
		ada.says(`{"type":"offer","kind":"rematch"}`)
		bo.says(`{"type":"accept","kind":"rematch"}`)
		ada.hears("ended ack offered newGame")
		late(4)
		ada.says(`{"type":"resign","after":3,"requestId":"in time"}`)
		ada.hears("ack")
		ada.says(`{"type":"resign","after":3}`)
		ada.hears("ended") // with no id, only a move has an after
	})
}

func TestARepeatedCarryGetsANewCode(t *testing.T) {
	inBubble(t, func(h *house) {
		ada, _ := h.players(h.open(table.Setup{}))
		codes := map[string]bool{}
		for range 2 {
			ada.says(`{"type":"carry","requestId":"1"}`)
			got, _ := ada.take(3)
			h.is(got[1].Type+" "+got[2].Type, "carryCode ack")
			codes[got[1].Code] = true
		}
		h.is(len(codes), 2)
	})
}
