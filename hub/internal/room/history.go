package room

import (
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// keptEvents is how far behind a client can be and still catch up by events.
const keptEvents = 256

// eventMessage is an event as the wire has it, encoded once for every listener.
type eventMessage struct {
	v       int
	message []byte
	hushed  bool // a spectator's words during play
}

// messageOf returns the wire's account of the event that led from before to after.
func messageOf(before, after *table.Table, event table.Event) eventMessage {
	said, _ := event.Change.(table.Said)
	return eventMessage{v: after.V, message: wire.Encode(after.Message(before, event)), hushed: said.Hushed}
}

// history is the room's latest events, oldest first.
type history []eventMessage

func (h *history) add(messages ...eventMessage) {
	all := append(*h, messages...)
	*h = all[max(len(all)-keptEvents, 0):]
}

// since returns the events after version v of a room that is at version now, or
// false if they are not all held.
func (h history) since(v, now int) ([]eventMessage, bool) {
	if v < 0 || v > now || now-v > len(h) {
		return nil, false
	}
	return h[len(h)-(now-v):], true
}
