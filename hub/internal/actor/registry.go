package actor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// ErrFull means that the registry holds as many actors as it may.
var ErrFull = errors.New("too many are in memory")

// Loader makes the state with an id. It runs on the actor's goroutine,
// and its error goes to everyone who was waiting.
type Loader[T State] func(id string, a *Actor[T]) (T, error)

// Registry holds the actors that are in memory. It is safe for concurrent use.
type Registry[T State] struct {
	load  Loader[T]
	clock func() time.Time
	most  int
	log   *slog.Logger

	mu     sync.Mutex
	actors map[string]*Actor[T]
	closed bool
}

// New returns a registry for up to most actors.
func New[T State](load Loader[T], clock func() time.Time, most int, log *slog.Logger) *Registry[T] {
	return &Registry[T]{load: load, clock: clock, most: most, log: log, actors: map[string]*Actor[T]{}}
}

// Do runs a call on an actor, loading it if need be, and returns its error.
// The context bounds the wait for the call to start; once started it finishes.
func (r *Registry[T]) Do(ctx context.Context, id string, call func(T) error) error {
	done := make(chan error, 1)
	run := func(state T) {
		err := ErrPanic
		defer func() { done <- err }()
		err = call(state)
	}
	for {
		a, err := r.start(id)
		if err != nil {
			return err
		}
		select {
		case a.inbox <- run:
			return <-done
		case <-ctx.Done():
			return ctx.Err()
		case <-a.ended:
			if why := context.Cause(a.ctx); !errors.Is(why, ErrIdle) && !errors.Is(why, ErrEvicted) {
				return why
			}
		}
	}
}

// Wake loads an actor, if it is not in memory.
func (r *Registry[T]) Wake(ctx context.Context, id string) error {
	return r.Do(ctx, id, func(T) error { return nil })
}

// Start has an actor loaded, if it is not in memory, and does not wait.
func (r *Registry[T]) Start(id string) { _, _ = r.start(id) } // whoever next calls on it learns of any failure

// Has reports whether an actor is in memory, or on its way there.
func (r *Registry[T]) Has(id string) bool { return r.find(id) != nil }

// Evict makes an actor leave, and waits until it has.
func (r *Registry[T]) Evict(id string) {
	if a := r.find(id); a != nil {
		a.stop(ErrEvicted)
		<-a.ended
	}
}

// PokeAll pokes every actor that is in memory.
func (r *Registry[T]) PokeAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range r.actors {
		a.Poke()
	}
}

// Close makes every actor leave, waits for them, and loads no more.
func (r *Registry[T]) Close() {
	r.mu.Lock()
	r.closed = true
	actors := make([]*Actor[T], 0, len(r.actors))
	for _, a := range r.actors {
		a.stop(ErrShutdown)
		actors = append(actors, a)
	}
	r.mu.Unlock()
	for _, a := range actors {
		<-a.ended
	}
}

func (r *Registry[T]) find(id string) *Actor[T] {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.actors[id]
}

func (r *Registry[T]) start(id string) (*Actor[T], error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch a := r.actors[id]; {
	case r.closed:
		return nil, ErrShutdown
	case a != nil:
		return a, nil
	case len(r.actors) >= r.most:
		return nil, ErrFull
	}
	a := &Actor[T]{inbox: make(chan func(T)), poked: make(chan struct{}, 1), ended: make(chan struct{})}
	a.ctx, a.stop = context.WithCancelCause(context.Background())
	r.actors[id] = a
	go r.run(id, a)
	return a, nil
}

// run is an actor's goroutine. The id stays taken until the actor has
// left, so that there are never two.
func (r *Registry[T]) run(id string, a *Actor[T]) {
	defer func() {
		r.mu.Lock()
		delete(r.actors, id)
		r.mu.Unlock()
		close(a.ended)
	}()
	guarded := func(f func()) {
		if err := Contain(f); err != nil {
			r.log.Error("contained a panic", "id", id, "error", err)
			a.stop(ErrPanic)
		}
	}
	guarded(func() {
		state, err := r.load(id, a)
		if err != nil {
			a.stop(err)
			return
		}
		guarded(func() { a.live(state, r.clock) })
		state.Leave(context.Cause(a.ctx))
	})
}
