package room

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"siam/game"
	"siam/hub/internal/socket"
	"siam/hub/internal/store"
	"siam/hub/internal/stream/streamtest"
)

// fault is how the fake disk misbehaves.
type fault int

const (
	healthy  fault = iota
	sluggish       // it takes its time
	full           // it refuses
	hung           // it stores nothing, and does not say so
	mute           // it stores, and does not say so
)

// disk is a journal in memory that can misbehave.
type disk struct {
	streamtest.Journal
	mu      sync.Mutex
	fault   fault
	onStore func(store.Write) // sees each write that is stored
}

func (d *disk) set(f fault) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = f
}

func (d *disk) Append(ctx context.Context, w store.Write) error {
	d.mu.Lock()
	now := d.fault
	d.mu.Unlock()
	time.Sleep(map[fault]time.Duration{sluggish: 300 * time.Millisecond, hung: 4 * time.Second, mute: 4 * time.Second}[now])

	switch now {
	case full:
		return errors.New("no space left on device")
	case hung:
		return store.ErrUncertain
	}
	if err := d.Journal.Append(ctx, w); err != nil {
		return err
	}
	if d.onStore != nil {
		d.onStore(w)
	}
	if now != mute {
		return nil
	}
	return store.ErrUncertain
}

// message is as much of any server message as the tests look at.
type message struct {
	Type, Code, You, Kind, Reason string
	V                             *int
	Ply, Plies, Game, Watching    int
	Move                          game.Move
	Moves                         []game.Move
	Position                      game.Position
	Cells                         map[string]string
	Result                        *struct{ Reason string }
	Clock                         *struct{ E, R int64 }
	Chat                          []struct{ Text string }
	raw                           string
}

// line is a connection that keeps what it is sent until the test takes it.
type line struct {
	mu     sync.Mutex
	queue  []message
	closed socket.Code
	silent bool // it answers no probe
	onSend func(message)
}

func (l *line) Send(data []byte) {
	m := message{raw: string(data)}
	if err := json.Unmarshal(data, &m); err != nil {
		panic(err)
	}
	if l.onSend != nil {
		l.onSend(m)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue = append(l.queue, m)
}

func (l *line) SendInTurn(data []byte) { l.Send(data) }

func (l *line) Close(code socket.Code, _ string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = code
}

func (l *line) Probe(alive func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.silent {
		go alive()
	}
}

// fallSilent is a phone that goes to sleep with its connection open.
func (l *line) fallSilent() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.silent = true
}

func (l *line) Lag() time.Duration { return 0 }

// take returns up to n of the waiting messages, and the close code if the line
// has closed behind them.
func (l *line) take(n int) ([]message, socket.Code) {
	l.mu.Lock()
	defer l.mu.Unlock()
	n = min(n, len(l.queue))
	taken := l.queue[:n]
	if l.queue = l.queue[n:]; len(l.queue) > 0 {
		return taken, 0
	}
	return taken, l.closed
}

// firstMover is a computer that thinks for a second and plays its first move.
type firstMover struct{}

func (firstMover) Think(ctx context.Context, rules game.Rules, p game.Position, moves []game.Move, _ int, _ time.Duration) (game.Move, error) {
	for _, move := range moves {
		p, _, _ = rules.Play(p, move)
	}
	select {
	case <-time.After(time.Second):
		return rules.AppendMoves(nil, p)[0], nil
	case <-ctx.Done():
		return game.Move{}, ctx.Err()
	}
}
