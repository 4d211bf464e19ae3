package keeper

import (
	"context"
	"errors"
	"log/slog"
	"sync"
)

// ErrFull means that the registry holds as many residents as it may.
var ErrFull = errors.New("too many are in memory")

// Loader makes the resident with an id. It runs on the resident's goroutine,
// and its error goes to everyone who was waiting.
type Loader[T Resident] func(id string, home *Home[T]) (T, error)

// Registry holds the residents that are in memory. It is safe for concurrent use.
type Registry[T Resident] struct {
	load Loader[T]
	most int
	log  *slog.Logger

	mu     sync.Mutex
	homes  map[string]*Home[T]
	closed bool
}

// New returns a registry for up to most residents.
func New[T Resident](load Loader[T], most int, log *slog.Logger) *Registry[T] {
	return &Registry[T]{load: load, most: most, log: log, homes: map[string]*Home[T]{}}
}

// Do runs a call on a resident, loading it if need be, and returns its error.
// The context bounds the wait for the call to start; once started it finishes.
func (r *Registry[T]) Do(ctx context.Context, id string, call func(T) error) error {
	done := make(chan error, 1)
	run := func(resident T) {
		err := ErrPanic
		defer func() { done <- err }()
		err = call(resident)
	}
	for {
		home, err := r.home(id)
		if err != nil {
			return err
		}
		select {
		case home.inbox <- run:
			return <-done
		case <-ctx.Done():
			return ctx.Err()
		case <-home.ended:
			if why := context.Cause(home.ctx); !errors.Is(why, ErrIdle) && !errors.Is(why, ErrEvicted) {
				return why
			}
		}
	}
}

// Wake loads a resident, if it is not in memory.
func (r *Registry[T]) Wake(ctx context.Context, id string) error {
	return r.Do(ctx, id, func(T) error { return nil })
}

// Has reports whether a resident is in memory, or on its way there.
func (r *Registry[T]) Has(id string) bool { return r.find(id) != nil }

// Evict makes a resident leave, and waits until it has.
func (r *Registry[T]) Evict(id string) {
	if home := r.find(id); home != nil {
		home.stop(ErrEvicted)
		<-home.ended
	}
}

// Close makes every resident leave, waits for them, and loads no more.
func (r *Registry[T]) Close() {
	r.mu.Lock()
	r.closed = true
	homes := make([]*Home[T], 0, len(r.homes))
	for _, home := range r.homes {
		home.stop(ErrShutdown)
		homes = append(homes, home)
	}
	r.mu.Unlock()
	for _, home := range homes {
		<-home.ended
	}
}

func (r *Registry[T]) find(id string) *Home[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.homes[id]
}

func (r *Registry[T]) home(id string) (*Home[T], error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch home := r.homes[id]; {
	case r.closed:
		return nil, ErrShutdown
	case home != nil:
		return home, nil
	case len(r.homes) >= r.most:
		return nil, ErrFull
	}
	home := &Home[T]{inbox: make(chan func(T)), ended: make(chan struct{})}
	home.ctx, home.stop = context.WithCancelCause(context.Background())
	r.homes[id] = home
	go r.keep(id, home)
	return home, nil
}

// keep is a resident's goroutine. The id stays taken until the resident has
// left, so that there are never two.
func (r *Registry[T]) keep(id string, home *Home[T]) {
	defer func() {
		r.mu.Lock()
		delete(r.homes, id)
		r.mu.Unlock()
		close(home.ended)
	}()
	guarded := func(f func()) {
		if err := Contain(f); err != nil {
			r.log.Error("contained a panic", "id", id, "error", err)
			home.stop(ErrPanic)
		}
	}
	guarded(func() {
		resident, err := r.load(id, home)
		if err != nil {
			home.stop(err)
			return
		}
		guarded(func() { home.live(resident) })
		resident.Leave(context.Cause(home.ctx))
	})
}
