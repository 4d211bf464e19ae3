package party

import (
	"sync"

	"siam/hub/internal/actor"
	"siam/hub/internal/room"
)

// Mail carries news from rooms to their parties. Its zero value is ready, and
// it is safe for concurrent use.
type Mail struct {
	boxes sync.Map // party id to *mailbox
}

// mailbox holds the latest view of each room that has changed, so it never
// grows past the party's number of rooms.
type mailbox struct {
	mu      sync.Mutex
	views   map[string]room.View
	flag    chan struct{}
	courier sync.WaitGroup
}

// Deliver leaves a room's view for its party, and never blocks. A party that is
// not in memory gets nothing: it reads its rooms again when it loads.
func (m *Mail) Deliver(view room.View) {
	found, ok := m.boxes.Load(view.Setup.Party)
	if !ok {
		return
	}
	box := found.(*mailbox)
	box.mu.Lock()
	box.views[view.ID] = view
	box.mu.Unlock()
	select {
	case box.flag <- struct{}{}:
	default:
	}
}

// open starts the goroutine that waits for a party on its rooms' behalf.
func (m *Mail) open(id string, home *actor.Actor[*party]) *mailbox {
	box := &mailbox{views: map[string]room.View{}, flag: make(chan struct{}, 1)}
	m.boxes.Store(id, box)
	box.courier.Go(func() {
		for {
			select {
			case <-box.flag:
				home.Post(func(*party) {}) // every call is followed by Tend, which reads the mail
			case <-home.Context().Done():
				return
			}
		}
	})
	return box
}

func (m *Mail) close(id string, box *mailbox) {
	m.boxes.Delete(id)
	box.courier.Wait()
}

func (b *mailbox) take() map[string]room.View {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.views) == 0 {
		return nil
	}
	views := b.views
	b.views = map[string]room.View{}
	return views
}
