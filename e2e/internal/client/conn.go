package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"nhooyr.io/websocket"

	"siam/e2e/internal/wait"
)

// Conn is a WebSocket to a room or a party. It reads in the background, so it
// answers pings, and it keeps every message. A gap in versions ends it with an error.
type Conn struct {
	ws *websocket.Conn

	mu       sync.Mutex
	changed  *sync.Cond
	messages []Message
	taken    int // how many Await has passed
	state    State
	err      error // why reading stopped
}

// Join connects to a room and waits for its snapshot. A query such as "?with=options" may follow the id.
func (g Guest) Join(room string) (*Conn, error) {
	c, err := g.Dial("/ws/"+room, State{})
	if err != nil {
		return nil, err
	}
	if _, err := c.Await("snapshot"); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Rejoin connects to a room and catches up from an earlier connection's state.
func (g Guest) Rejoin(room string, from State) (*Conn, error) {
	return g.Dial(fmt.Sprintf("/ws/%s?since=%d", room, from.V), from)
}

// Dial opens any WebSocket route. Its first message must be a snapshot or follow from.V.
// A refusal is a *Response.
func (g Guest) Dial(path string, from State) (*Conn, error) {
	ws, err := g.DialRaw(path)
	if err != nil {
		return nil, err
	}
	c := &Conn{ws: ws, state: from}
	c.changed = sync.NewCond(&c.mu)
	go c.read()
	return c, nil
}

// DialRaw opens a WebSocket that reads nothing by itself.
func (g Guest) DialRaw(path string) (*websocket.Conn, error) {
	ws, response, err := websocket.Dial(context.Background(), g.URL+path,
		&websocket.DialOptions{HTTPClient: g.http(), HTTPHeader: g.header()})
	if err == nil {
		ws.SetReadLimit(-1)
		return ws, nil
	}
	if response != nil && response.Body != nil {
		err, _ = readResponse(response)
	}
	return nil, fmt.Errorf("dialling %s: %w", path, err)
}

func (c *Conn) read() {
	defer func() { _ = c.ws.CloseNow() }()
	for {
		var m Message
		_, data, err := c.ws.Read(context.Background())
		if err == nil {
			err = m.UnmarshalJSON(data)
		}
		c.mu.Lock()
		if err == nil {
			c.messages = append(c.messages, m)
			if err = c.state.follow(m); err != nil {
				err = fmt.Errorf("%w: %w", ErrStream, err)
			}
		}
		c.err = err
		c.changed.Broadcast()
		c.mu.Unlock()
		if err != nil {
			return
		}
	}
}

// ErrStream marks a fault in what the server sent, as against a lost connection.
var ErrStream = errors.New("the stream of events is wrong")

// Send sends a string as it is, and anything else as JSON.
func (c *Conn) Send(message any) error {
	data, err := encode(message)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), wait.Patience)
	defer cancel()
	return c.ws.Write(ctx, websocket.MessageText, data)
}

// Refusal is an error message that came while something else was awaited.
type Refusal struct{ Code, Message string }

func (r *Refusal) Error() string { return r.Code + ": " + r.Message }

// Await returns the next message of one of these types, passing over others.
// If an error message comes first, it returns that as a *Refusal.
func (c *Conn) Await(types ...string) (Message, error) {
	return c.AwaitFunc(fmt.Sprint(types), func(m Message) bool { return slices.Contains(types, m.Type) })
}

// AwaitFunc is Await for the next message that matches.
func (c *Conn) AwaitFunc(what string, matches func(Message) bool) (Message, error) {
	var m Message
	var refusal error
	err := c.until(what, func() bool {
		for c.taken < len(c.messages) {
			m = c.messages[c.taken]
			c.taken++
			if matches(m) {
				return true
			}
			if m.Type == "error" {
				refusal = &Refusal{m.Field("code"), m.Field("message")}
				return true
			}
		}
		return false
	})
	return m, errors.Join(err, refusal)
}

// AwaitState waits until the room's state satisfies a condition, and returns it.
func (c *Conn) AwaitState(what string, holds func(State) bool) (State, error) {
	err := c.until(what, func() bool { return holds(c.state) })
	return c.State(), err
}

// AwaitClose waits for the connection to end, and returns its close code, or -1 if it had none.
func (c *Conn) AwaitClose() (int, error) {
	if err := c.until("the connection to close", func() bool { return c.err != nil }); err != nil {
		return 0, err
	}
	return int(websocket.CloseStatus(c.Err())), nil
}

// until calls holds, with the lock held, after each change.
func (c *Conn) until(what string, holds func() bool) error {
	late := false
	timer := time.AfterFunc(wait.Patience, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		late = true
		c.changed.Broadcast()
	})
	defer timer.Stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	for !holds() {
		if c.err != nil {
			return fmt.Errorf("waiting for %s: %w", what, c.err)
		}
		if late {
			return fmt.Errorf("gave up waiting for %s, after %.300s", what, c.messages[max(0, len(c.messages)-3):])
		}
		c.changed.Wait()
	}
	return nil
}

// State is the room as of the latest message.
func (c *Conn) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.state
	s.Moves = slices.Clip(s.Moves)
	return s
}

// Messages is everything received so far.
func (c *Conn) Messages() []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.messages)
}

// Err is why the connection ended, or nil while it is open.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Close drops the connection at once.
func (c *Conn) Close() { _ = c.ws.CloseNow() }
