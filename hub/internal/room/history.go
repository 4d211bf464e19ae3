package room

import (
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// keptEvents is how far behind a client can be and still catch up by events.
const keptEvents = 256

// told is an event as the wire has it, encoded once for every listener.
type told struct {
	v       int
	message []byte
	hushed  bool // a spectator's words during play
}

// tell applies an event to a table, and returns the wire's account of it.
func tell(t *table.Table, event table.Event) told {
	before := *t
	t.Apply(event)
	said, _ := event.Change.(table.Said)
	return told{v: t.V, message: wire.Encode(t.Message(&before, event)), hushed: said.Hushed}
}

// history is the room's latest events, oldest first.
type history []told

func (h *history) add(news ...told) {
	all := append(*h, news...)
	*h = all[max(len(all)-keptEvents, 0):]
}

// since returns the events after version v of a room that is at version now, or
// false if they are not all held.
func (h history) since(v, now int) ([]told, bool) {
	if v < 0 || v > now || now-v > len(h) {
		return nil, false
	}
	return h[len(h)-(now-v):], true
}
