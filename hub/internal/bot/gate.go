package bot

import (
	"context"
	"slices"
	"sync"
)

// urgency orders those who wait for a core.
type urgency int

const (
	forMove       urgency = iota // a game waits for it
	forAdvice                    // a person waits for it
	forReview                    // a person waits for many of them
	forCommentary                // it can do without
	urgencies
)

// maxWaiting bounds the queue of each urgency.
const maxWaiting = 512

// gate hands out cores, to the most urgent first and then in order of arrival.
type gate struct {
	cores int

	mu      sync.Mutex
	busy    int
	waiting [urgencies][]chan struct{}
	// lent is the loans that hold a core, and borrowers those that wait for one that nobody else wants.
	lent, borrowers []*loan
}

func newGate(cores int) *gate { return &gate{cores: cores} }

// enter waits for a core. After a nil error, the caller must leave.
func (g *gate) enter(ctx context.Context, u urgency) error {
	turn, err := g.queue(u)
	if turn == nil {
		return err
	}
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.waiting[u], turn); i >= 0 {
		g.waiting[u] = slices.Delete(g.waiting[u], i, i+1)
	} else {
		g.passOn() // the core came at the same moment
	}
	return ctx.Err()
}

// queue returns no channel when a core was free, or the queue is full.
func (g *gate) queue(u urgency) (chan struct{}, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.busy < g.cores {
		g.busy++
		return nil, nil
	}
	if len(g.waiting[u]) == maxWaiting {
		return nil, ErrBusy
	}
	g.recall()
	turn := make(chan struct{})
	g.waiting[u] = append(g.waiting[u], turn)
	return turn, nil
}

func (g *gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.passOn()
}

func (g *gate) passOn() {
	for u, queue := range g.waiting {
		if len(queue) > 0 {
			close(queue[0])
			g.waiting[u] = queue[1:]
			return
		}
	}
	if !g.lend() {
		g.busy--
	}
}

func (g *gate) waitingPerCore() float64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	waiting := 0
	for _, queue := range g.waiting {
		waiting += len(queue)
	}
	return float64(waiting) / float64(g.cores)
}
