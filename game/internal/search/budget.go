package search

import (
	"context"
	"math"
	"time"
)

const (
	// lookEvery is how many nodes pass between looks at the clock and the context.
	lookEvery = 2048
	// nodeTime is roughly what a node takes.
	nodeTime = 100 * time.Nanosecond
)

// budget counts nodes, and says when a search must stop.
type budget struct {
	nodes, nextLook, maxNodes int64
	// expected is a rough guess at how many nodes there will be.
	expected int64
	stopped  bool

	done     <-chan struct{}
	clock    func() time.Duration
	deadline time.Duration // 0 for none
}

var processStart = time.Now()

func wallClock() time.Duration { return time.Since(processStart) }

// newBudget makes a budget that stops nothing until it is enforced.
func newBudget(ctx context.Context, settings Settings) budget {
	b := budget{nextLook: math.MaxInt64, maxNodes: math.MaxInt64, done: ctx.Done(), clock: settings.Clock}
	if settings.Nodes > 0 {
		b.maxNodes = settings.Nodes
	}
	b.expected = b.maxNodes
	if b.clock == nil {
		b.clock = wallClock
	}
	if settings.Time > 0 {
		b.deadline = b.clock() + settings.Time
		b.expected = min(b.expected, int64(settings.Time/nodeTime))
	}
	return b
}

func (b *budget) enforce() { b.nextLook = min(b.nextLook, b.nodes) }

func (b *budget) spent() bool {
	if b.nodes >= b.nextLook {
		b.look()
	}
	return b.stopped
}

func (b *budget) look() {
	b.nextLook = min(b.nodes+lookEvery, b.maxNodes)
	select {
	case <-b.done:
		b.stopped = true
	default:
		b.stopped = b.stopped || b.nodes >= b.maxNodes || b.deadline != 0 && b.clock() >= b.deadline
	}
}
