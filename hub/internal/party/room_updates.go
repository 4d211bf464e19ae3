package party

import (
	"sync"

	"siam/hub/internal/room"
)

// RoomUpdates carries the state of rooms to their parties, so that no room waits
// on a party. Its zero value is ready, and it is safe for concurrent use.
type RoomUpdates struct {
	inboxes sync.Map // party id to *inbox
}

// inbox holds the latest view of each room that has changed, so it never grows
// past the party's number of rooms.
type inbox struct {
	poke  func() // has the party look
	mu    sync.Mutex
	views map[string]room.View
}

// Send leaves a room's view for its party, and never blocks. A party that is
// not in memory gets nothing: it reads its rooms again when it loads.
func (u *RoomUpdates) Send(view room.View) {
	found, ok := u.inboxes.Load(view.Setup.Party)
	if !ok {
		return
	}
	box := found.(*inbox)
	box.mu.Lock()
	box.views[view.ID] = view
	box.mu.Unlock()
	box.poke()
}

func (u *RoomUpdates) open(id string, poke func()) *inbox {
	box := &inbox{poke: poke, views: map[string]room.View{}}
	u.inboxes.Store(id, box)
	return box
}

func (u *RoomUpdates) close(id string) { u.inboxes.Delete(id) }

func (b *inbox) take() map[string]room.View {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.views) == 0 {
		return nil
	}
	views := b.views
	b.views = map[string]room.View{}
	return views
}
