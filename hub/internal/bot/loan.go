package bot

import (
	"context"
	"slices"
)

// maxBorrowers bounds the queue for idle cores.
const maxBorrowers = 64

// loan is the use of a core that nobody else wants. It is recalled as soon as
// somebody does. Borrowers are no part of the load that shortens others' thinking.
type loan struct {
	granted chan struct{}
	recall  func()
}

// borrow waits for an idle core, and calls recall when it is wanted back.
// After a nil error, the caller must repay.
func (g *gate) borrow(ctx context.Context, recall func()) (*loan, error) {
	l := &loan{make(chan struct{}), recall}
	if err := g.apply(l); err != nil {
		return nil, err
	}
	select {
	case <-l.granted:
		return l, nil
	case <-ctx.Done():
		g.repay(l)
		return nil, ctx.Err()
	}
}

func (g *gate) apply(l *loan) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.borrowers) == maxBorrowers {
		return ErrBusy
	}
	g.borrowers = append(g.borrowers, l)
	if g.busy < g.cores && g.lend() {
		g.busy++
	}
	return nil
}

// repay gives back a loan's core, or its place in the queue.
func (g *gate) repay(l *loan) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.borrowers, l); i >= 0 {
		g.borrowers = slices.Delete(g.borrowers, i, i+1)
		return
	}
	g.lent = slices.DeleteFunc(g.lent, func(other *loan) bool { return other == l })
	g.passOn()
}

// lend hands a core to the first borrower, if there is one. The lock is held.
func (g *gate) lend() bool {
	if len(g.borrowers) == 0 {
		return false
	}
	close(g.borrowers[0].granted)
	g.lent, g.borrowers = append(g.lent, g.borrowers[0]), g.borrowers[1:]
	return true
}

// recall asks for the oldest loan back, if there is one. The lock is held.
func (g *gate) recall() {
	if len(g.lent) > 0 {
		g.lent[0].recall()
		g.lent = g.lent[1:]
	}
}

func (g *gate) borrowersPerCore() float64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	return float64(len(g.borrowers)) / float64(g.cores)
}
