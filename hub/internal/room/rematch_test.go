package room

import (
	"strings"
	"testing"
	"time"

	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

func TestAProgramThatKnowsNoTermsNeverPlaysOrWatchesUnderUnknownRules(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		cy := h.join(id, Visit{Guest: "cy"})
		const terms = `{"rules":{"oneExit":true},"clock":{"daysPerMove":3}}`
		ada.says(`{"type":"resign"}`)
		ada.says(`{"type":"offer","kind":"rematch","terms":%s}`, terms)
		bo.hears("ended offered")
		offered := bo.last[1].raw
		bo.says(`{"type":"accept","kind":"rematch"}`)
		bo.says("%s", strings.Replace(offered, "offered", "accept", 1))
		bo.hears("error:stale error:stale")

		bo.says("%s", strings.NewReplacer("offered", "accept", "proposed", "terms").Replace(offered))
		cy.hears("snapshot ended offered newGame snapshot")
		h.is(strings.Contains(cy.last[4].raw, `"rules":{"oneExit":true}`), true)
		changed := *cy.last[3].V

		bo.plays(0, "@a1N")
		h.rooms.Evict(id)
		h.join(id, Visit{Since: new(changed - 1)}).hears("snapshot")
		h.join(id, Visit{Since: new(changed)}).hears("snapshot")
		h.join(id, Visit{Since: new(changed + 1)}).hears("")
	})
}

func TestTermsThatCannotBeMetAreRefusedByName(t *testing.T) {
	for terms, why := range map[string]string{
		`[]`:                                 `"terms"`,
		`{"handicap":1}`:                     `"rhinoClock"`,
		`{"clock":{"initialMs":1}}`:          "clock.initialMs",
		`{"rhinoClock":{"initialMs":60000}}`: `"clock" is missing`,
	} {
		_, err := ReadRequest([]byte(`{"type":"offer","kind":"rematch","terms":` + terms + `}`))
		if err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s gives %v, want a word of %s", terms, err, why)
		}
	}
}

// queue is the queue in the latest presence message.
func (t *tab) queue() []wire.Challenger {
	time.Sleep(2 * presencePause)
	var presence wire.Presence
	messages, _ := t.take(1 << 20)
	for _, m := range messages {
		if m.Type == "presence" {
			presence = wire.Presence{}
			t.h.is(wire.Decode([]byte(m.raw), &presence), nil)
		}
	}
	return presence.Queue
}

func TestTheQueueKeepsItsNamesFromThePlayersDuringPlayAndSeatsNobodyWhoHasLeft(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, cy := h.join(id, Visit{Guest: "ada", Presence: true}), h.join(id, Visit{Guest: "cy", Presence: true})
		cy.says(`{"type":"queue","name":"block d1"}`)
		h.is(ada.queue()[0].Name, "")
		h.is(cy.queue()[0].Name, "block d1")
		ada.says(`{"type":"resign"}`)
		h.is(ada.queue()[0].Name, "block d1")

		cy.Leave()
		h.is(ada.queue()[0].Here, false)
		ada.says(`{"type":"giveWay","side":"e"}`)
		ada.hears("error:not_allowed")
		cy = h.join(id, Visit{Guest: "cy"})
		ada.says(`{"type":"giveWay","side":"e"}`)
		cy.hears("snapshot stood seated newGame")
		h.is(len(ada.queue()), 0)
	})
}
