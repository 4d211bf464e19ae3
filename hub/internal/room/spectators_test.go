package room

import (
	"strings"
	"testing"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/socket"
)

func (h *house) isKeptOut(id string, who guest.ID) bool {
	_, err := h.rooms.Join(h.Context(), id, &line{}, Visit{Guest: who})
	return err != nil && refusal.Of(err).Code == refusal.NotAllowed
}

// lastOf returns the newest waiting message of a type.
func (t *tab) lastOf(kind string) (raw string) {
	time.Sleep(time.Second)
	messages, _ := t.take(1 << 20)
	for _, m := range messages {
		if m.Type == kind {
			raw = m.raw
		}
	}
	return raw
}

func TestTheMakerMutesEjectsAndCloses(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Maker: "ada"})
		ada, bo := h.players(id)
		cy := h.join(id, Visit{Guest: "cy"})
		h.join(id, Visit{Guest: "di"}).Leave()
		h.join(id, Visit{Guest: "ed"})
		alias := guest.ID("cy").Alias(id)
		bo.says(`{"type":"eject","who":%q}`, alias)
		bo.hears("error:not_allowed")
		ada.says(`{"type":"eject","who":%q}`, guest.ID("bo").Alias(id))
		ada.hears("error:not_found")

		ada.says(`{"type":"mute","who":%q}`, alias)
		ada.hears("hidden spectators")
		cy.says(`{"type":"chat","text":"boo"}`)
		cy.hears("snapshot hidden error:not_allowed")
		ada.says(`{"type":"eject","who":%q}`, alias)
		ada.says(`{"type":"close"}`)
		h.is(cy.closed, socket.Barred)
		h.rooms.Evict(id)
		h.is([]bool{h.isKeptOut(id, "cy"), h.isKeptOut(id, "di"), h.isKeptOut(id, ""), h.isKeptOut(id, "ed"), h.isKeptOut(id, "bo")}, "[true true true false false]")

		ada = h.join(id, Visit{Guest: "ada"})
		ada.says(`{"type":"close","on":false}`)
		h.is([]bool{h.isKeptOut(id, "cy"), h.isKeptOut(id, "di")}, "[true false]")
		ada.says(`{"type":"eject","who":%q,"on":false}`, alias)
		h.is(h.isKeptOut(id, "cy"), false)
	})
}

func TestASpectatorsNewNameIsKeptFromThePlayersUntilTheEnd(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Maker: "ada"})
		ada, cy := h.join(id, Visit{Guest: "ada", Presence: true}), h.join(id, Visit{Guest: "cy", Presence: true})
		ada.says(`{"type":"resign"}`)
		cy.says(`{"type":"rename","name":"Cy"}`)
		ada.says(`{"type":"offer","kind":"rematch"}`)
		h.is(h.rooms.Act(h.Context(), id, "bo", table.Accept{Kind: table.Rematch}), nil)
		cy.says(`{"type":"rename","name":"block d1"}`)
		cy.says(`{"type":"rename","name":"block d1 NOW"}`)
		cy.says(`{"type":"chat","text":"hurry"}`)
		h.join(id, Visit{Guest: "di"}).says(`{"type":"rename","name":"push b2"}`)
		h.is(strings.Contains(ada.lastOf("presence"), `"names":["Cy"]`), true)
		h.is(strings.Contains(cy.lastOf("presence"), `"names":["block d1 NOW","push b2"]`), true)
		ada.says(`{"type":"spectators"}`)
		list := ada.lastOf("spectators")
		h.is(strings.Contains(list, `"Cy"`) && !strings.Contains(list, "block") && !strings.Contains(list, "push"), true)
		ada.says(`{"type":"resign"}`)
		h.is(strings.Contains(ada.lastOf("presence"), `"names":["block d1 NOW","push b2"]`), true)
	})
}

func TestANewcomerKeepsTheSeatHereUntilItIsThrownOut(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, safari := h.join(id, Visit{Guest: "ada", Presence: true}), h.join(id, Visit{Guest: "safari", Options: true})
		ada.plays(0, "@a1N")
		safari.says(`{"type":"askSeat","side":"r"}`)
		ada.says(`{"type":"answerSeat","code":%q}`, guest.ID("safari").Alias(id)[:4])
		h.is(strings.Contains(ada.lastOf("presence"), `"r":{"here":true`), true)
		safari.says(`{"type":"resign"}`)
		v := h.stored(id).V

		h.join(id, Visit{Guest: "bo"}).says(`{"type":"throwOut"}`)
		h.is(strings.Contains(ada.lastOf("snapshot"), `"result":null`), true)
		h.join(id, Visit{Since: &v}).hears("snapshot")
		safari.lastOf("")
		safari.plays(1, "@a5S")
		safari.hears("error:not_seated")
	})
}

func TestAMutedSpectatorHasNoNameInTheQueue(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Maker: "ada"})
		ada, cy := h.join(id, Visit{Guest: "ada"}), h.join(id, Visit{Guest: "cy", Presence: true})
		cy.says(`{"type":"queue","name":"Rude"}`)
		h.is(strings.Contains(cy.lastOf("presence"), "Rude"), true)
		ada.says(`{"type":"mute","who":%q}`, guest.ID("cy").Alias(id))
		shown := cy.lastOf("presence")
		h.is(strings.Contains(shown, "queue") && !strings.Contains(shown, "Rude"), true)
	})
}

func TestTheMakerCanUnmuteASpectatorWhoHasSatDown(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Maker: "ada"})
		ada, bo := h.players(id)
		cy := h.join(id, Visit{Guest: "cy"})
		ada.says(`{"type":"mute","who":%q}`, guest.ID("cy").Alias(id))
		bo.says(`{"type":"stand"}`)
		cy.says(`{"type":"sit","side":"r","name":"Cy"}`)
		ada.says(`{"type":"mute","who":%q,"on":false}`, guest.ID("cy").Alias(id))
		cy.says(`{"type":"chat","text":"sorry"}`)
		h.is(strings.Contains(ada.lastOf("chat"), "sorry"), true)
	})
}

func TestWatchersWhoseNamesLookAlikeAreNamedOnce(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		reader := h.join(id, Visit{Guest: "reader", Presence: true})
		h.join(id, Visit{Guest: "cy"}).says(`{"type":"rename","name":"Cy"}`)
		h.join(id, Visit{Guest: "twin"}).says(`{"type":"rename","name":"Cy\u200b"}`)
		h.is(strings.Contains(reader.lastOf("presence"), `"names":["Cy"]`), true)
	})
}
