package push

import (
	"slices"
	"sync"

	"siam/hub/internal/metrics"
)

// The bounds for one push service.
const (
	maxPosts     = 16   // at once
	maxEndpoints = 2048 // with messages waiting
	maxWaiting   = 16   // messages for one endpoint
)

// queue holds the messages for one push service, so that a slow one holds up no other.
type queue struct {
	posts chan struct{} // has an element for each post under way

	mu      sync.Mutex
	waiting map[string][]message // by endpoint; each key has a goroutine that serves it
}

func newQueue() *queue {
	return &queue{posts: make(chan struct{}, maxPosts), waiting: map[string][]message{}}
}

// add queues a message in place of an earlier one with its tag. It
// reports whether the endpoint needs a goroutine to serve it.
func (q *queue) add(m message) (first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting, served := q.waiting[m.to.Endpoint]
	waiting = slices.DeleteFunc(waiting, m.sameTag)
	if len(waiting) >= maxWaiting || !served && len(q.waiting) >= maxEndpoints {
		metrics.Pushed("overflow")
		return false
	}
	q.waiting[m.to.Endpoint] = append(waiting, m)
	return !served
}

// putBack makes a message its endpoint's next, unless a newer one has replaced it.
func (q *queue) putBack(m message) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if waiting := q.waiting[m.to.Endpoint]; !slices.ContainsFunc(waiting, m.sameTag) {
		q.waiting[m.to.Endpoint] = slices.Insert(waiting, 0, m)
	}
}

// next takes an endpoint's next message. Once it has none, the endpoint is no longer served.
func (q *queue) next(endpoint string) (message, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting := q.waiting[endpoint]
	if len(waiting) == 0 {
		delete(q.waiting, endpoint)
		return message{}, false
	}
	q.waiting[endpoint] = waiting[1:]
	return waiting[0], true
}

func (m message) sameTag(other message) bool { return m.tag() == other.tag() }
