package actor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
)

// ErrFull means that the registry holds as many actors as it may.
var ErrFull = errors.New("too many are in memory")

// Loader makes the state with an id. It runs on the state's goroutine,
// and its error goes to everyone who was waiting.
type Loader[T State] func(id string, home *Actor[T]) (T, error)

// Registry holds the actors that are in memory. It is safe for concurrent use.
type Registry[T State] struct {
	load Loader[T]
	most int
	log  *slog.Logger

	mu     sync.Mutex
	actors  map[string]*Actor[T]
	closed bool
}

// New returns a registry for up to most actors.
func New[T State](load Loader[T], most int, log *slog.Logger) *Registry[T] {
	return &Registry[T]{load: load, most: most, log: log, actors: map[string]*Actor[T]{}}
}

// Do runs a call on a state, loading it if need be, and returns its error.
// The context bounds the wait for the call to start; once started it finishes.
func (r *Registry[T]) Do(ctx context.Context, id string, call func(T) error) error {
	done := make(chan error, 1)
	run := func(state T) {
		err := ErrPanic
		defer func() { done <- err }()
		err = call(state)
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

// Wake loads a state, if it is not in memory.
func (r *Registry[T]) Wake(ctx context.Context, id string) error {
	return r.Do(ctx, id, func(T) error { return nil })
}

// Has reports whether a state is in memory, or on its way there.
func (r *Registry[T]) Has(id string) bool { return r.find(id) != nil }

// Evict makes a state leave, and waits until it has.
func (r *Registry[T]) Evict(id string) {
	if home := r.find(id); home != nil {
		home.stop(ErrEvicted)
		<-home.ended
	}
}

// Close makes every state leave, waits for them, and loads no more.
func (r *Registry[T]) Close() {
	r.mu.Lock()
	r.closed = true
	actors := make([]*Actor[T], 0, len(r.actors))
	for _, home := range r.actors {
		home.stop(ErrShutdown)
		actors = append(actors, home)
	}
	r.mu.Unlock()
	for _, home := range actors {
		<-home.ended
	}
}

func (r *Registry[T]) find(id string) *Actor[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.actors[id]
}

func (r *Registry[T]) home(id string) (*Actor[T], error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch home := r.actors[id]; {
	case r.closed:
		return nil, ErrShutdown
	case home != nil:
		return home, nil
	case len(r.actors) >= r.most:
		return nil, ErrFull
	}
	home := &Actor[T]{inbox: make(chan func(T)), ended: make(chan struct{})}
	home.ctx, home.stop = context.WithCancelCause(context.Background())
	r.actors[id] = home
	go r.keep(id, home)
	return home, nil
}

// keep is a state's goroutine. The id stays taken until the state has
// left, so that there are never two.
func (r *Registry[T]) keep(id string, home *Actor[T]) {
	defer func() {
		r.mu.Lock()
		delete(r.actors, id)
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
		state, err := r.load(id, home)
		if err != nil {
			home.stop(err)
			return
		}
		guarded(func() { home.live(state) })
		state.Leave(context.Cause(home.ctx))
	})
}
