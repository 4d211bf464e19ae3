package bot

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// patience is how long a piece of advice may take before it is given up.
const patience = 20 * time.Second

// memo works out each answer once, however many ask, and keeps the latest ones.
// The work goes on when its first asker leaves, since others may be waiting.
type memo[T any] struct {
	life             context.Context
	keep, maxRunning int
	workers          sync.WaitGroup

	mu      sync.Mutex
	answers map[string]*answer[T]
	kept    []string // the keys of finished answers, oldest first
}

type answer[T any] struct {
	ready chan struct{}
	value T
	err   error
}

func newMemo[T any](life context.Context, keep, maxRunning int) *memo[T] {
	return &memo[T]{life: life, keep: keep, maxRunning: maxRunning, answers: map[string]*answer[T]{}}
}

func (m *memo[T]) get(ctx context.Context, key string, work func(context.Context) (T, error)) (value T, err error) {
	a, err := m.find(key, work)
	if err != nil {
		return value, err
	}
	select {
	case <-a.ready:
		return a.value, a.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

func (m *memo[T]) find(key string, work func(context.Context) (T, error)) (*answer[T], error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.life.Err(); err != nil {
		return nil, err
	}
	if a := m.answers[key]; a != nil {
		return a, nil
	}
	if len(m.answers)-len(m.kept) >= m.maxRunning {
		return nil, ErrBusy
	}
	a := &answer[T]{ready: make(chan struct{})}
	m.answers[key] = a
	m.workers.Go(func() {
		defer m.finish(key, a)
		ctx, cancel := context.WithTimeout(m.life, patience)
		defer cancel()
		a.value, a.err = work(ctx)
		a.err = busyIfLate(a.err)
	})
	return a, nil
}

// finish also keeps a panic in the work from ending the server.
func (m *memo[T]) finish(key string, a *answer[T]) {
	if cause := recover(); cause != nil {
		a.err = fmt.Errorf("the engine failed: %v", cause)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	close(a.ready)
	if a.err != nil {
		delete(m.answers, key)
		return
	}
	if m.kept = append(m.kept, key); len(m.kept) > m.keep {
		delete(m.answers, m.kept[0])
		m.kept = m.kept[1:]
	}
}

// wait follows the end of life. Passing through the lock lets any find that
// saw it alive start its worker first.
func (m *memo[T]) wait() {
	m.mu.Lock()
	clear(m.answers)
	m.kept = nil
	m.mu.Unlock()
	m.workers.Wait()
}

func busyIfLate(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return ErrBusy
	}
	return err
}
