package party

import (
	"sync"
	"sync/atomic"

	"siam/hub/internal/room"
)

// RoomUpdates carries the state of rooms to their parties, so that no room waits
// on a party. Its zero value is ready, and it is safe for concurrent use.
type RoomUpdates struct {
	inboxes sync.Map        // party id to *inbox
	wake    func(id string) // has a party loaded; set by NewRegistry
	// deletions rises each time that some rooms have been deleted.
	deletions atomic.Int64
}

// inbox holds the latest view of each room that has changed, so it never grows
// past the party's number of rooms.
type inbox struct {
	network *network
	poke    func() // has the party look
	mu      sync.Mutex
	views   map[string]room.View
}

// Send leaves a room's view for its party, and never blocks. A party that is
// not in memory reads its rooms when it loads, which a game in play makes it do.
func (u *RoomUpdates) Send(view room.View) {
	found, ok := u.inboxes.Load(view.Setup.Party)
	if !ok {
		if needsParty(&view) {
			u.wake(view.Setup.Party)
		}
		return
	}
	box := found.(*inbox)
	box.mu.Lock()
	box.views[view.ID] = view
	box.mu.Unlock()
	box.poke()
}

// Network returns what a party knows of its guests' network.
func (u *RoomUpdates) Network(party string) room.Network {
	found, ok := u.inboxes.Load(party)
	if !ok {
		return room.Network{}
	}
	state, _ := found.(*inbox).network.read()
	return state
}

func (u *RoomUpdates) open(id string, n *network, poke func()) *inbox {
	box := &inbox{network: n, poke: poke, views: map[string]room.View{}}
	u.inboxes.Store(id, box)
	return box
}

func (u *RoomUpdates) close(id string) { u.inboxes.Delete(id) }

// needsParty reports whether a room's game depends on word of the network, or has someone to play on for.
func needsParty(view *room.View) bool {
	_, running := view.Deadline(0)
	return view.Playing() && (running || view.Visited)
}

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
