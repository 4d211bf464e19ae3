package poll

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"siam/hub/internal/metrics"
	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
)

const (
	// dropped is the code that a browser reports for a WebSocket with no close frame.
	dropped socket.Code = 1006
	tooBig  socket.Code = 1009
	// pause is how long a client whose poll did not wait stays away.
	pause = time.Second
)

// Request is the body of a client's request. With Messages it sends, with Close
// it leaves, and otherwise it polls.
type Request struct {
	Session  string            `json:"session"`  // empty to open a connection
	Received int               `json:"received"` // how many messages the client has had
	Wait     bool              `json:"wait"`     // the poll may wait for a message
	Sent     int               `json:"sent"`     // how many messages the client sent before these
	Messages []json.RawMessage `json:"messages"`
	Close    bool              `json:"close"`
}

// Answer is the body of the server's answer.
type Answer struct {
	Session  string            `json:"session,omitempty"`
	Messages []json.RawMessage `json:"messages,omitempty"` // those after Received
	PauseMs  int64             `json:"pauseMs,omitempty"`  // before the next poll
	Close    *Closing          `json:"close,omitempty"`
}

// Closing is why a connection has ended.
type Closing struct {
	Code   socket.Code `json:"code"`
	Reason string      `json:"reason,omitempty"`
}

// Greeting is the answer to the request that opened the connection.
func (c *Conn) Greeting() Answer {
	answer := c.collect(true)
	answer.Session = c.id
	return answer
}

// exchange answers one request of the connection's client.
func (c *Conn) exchange(ctx context.Context, r Request) (Answer, error) {
	c.noteLife()
	switch {
	case r.Close:
		c.end()
		return Answer{}, nil
	case len(r.Messages) > 0:
		return Answer{}, c.hear(r.Sent, r.Messages)
	}
	return c.poll(ctx, r)
}

func (c *Conn) noteLife() {
	c.mu.Lock()
	probes := c.probes
	c.probes = nil
	if c.isOpen() {
		c.expiry.Reset(silenceLimit)
	}
	c.mu.Unlock()
	for _, alive := range probes {
		alive()
	}
}

// hear handles those of the messages that have not come before.
func (c *Conn) hear(sent int, messages []json.RawMessage) error {
	c.handling.Lock()
	defer c.handling.Unlock()
	if sent < 0 || sent > c.heard {
		return wire.Malformed("sent")
	}
	for _, message := range messages[min(c.heard-sent, len(messages)):] {
		if len(message) > socket.MaxMessage {
			metrics.Dropped("too_big")
			c.Close(tooBig, socket.ErrTooBig.Error())
		}
		c.mu.Lock()
		open := c.isOpen()
		c.mu.Unlock()
		if !open {
			break
		}
		c.heard++
		c.onMessage(message)
	}
	return nil
}

func (c *Conn) poll(ctx context.Context, r Request) (Answer, error) {
	waits := r.Wait && c.group.takeHold(c.owner.Guest)
	if waits {
		defer c.group.returnHold(c.owner.Guest)
	}
	released, err := c.confirm(r.Received, waits)
	if err != nil {
		return Answer{}, err
	}
	if released != nil {
		select {
		case <-released:
		case <-time.After(holdTime):
		case <-c.group.serverStopping(ctx):
			return Answer{Close: &stopping}, nil
		case <-ctx.Done():
			c.brokenOff(released)
			return Answer{}, nil
		}
	}
	answer := c.collect(waits)
	if answer.Close != nil {
		c.end()
	}
	return answer, nil
}

// confirm forgets the messages that the client has. If the poll is to wait, it
// returns the channel that ends the wait.
func (c *Conn) confirm(received int, waits bool) (released chan struct{}, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	count := received - c.received
	if count < 0 || count > len(c.queue) {
		if c.isOpen() {
			return nil, wire.Malformed("received")
		}
		count = len(c.queue) // a dropped connection's queue is gone
	}
	for _, msg := range c.queue[:count] {
		c.queued.Remove(len(msg))
	}
	c.queue, c.received = slices.Delete(c.queue, 0, count), received
	if !c.answered.IsZero() {
		c.lag, c.answered = socket.SmoothLag(c.lag, time.Since(c.answered)), time.Time{}
	}
	c.release() // a poll that this one replaces
	if waits && len(c.queue) == 0 && c.isOpen() && len(c.probes) == 0 {
		c.held = make(chan struct{})
	}
	return c.held, nil
}

// brokenOff shortens the wait for a client that has hung up on its poll, as a closed tab does.
func (c *Conn) brokenOff(released chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held == released {
		c.held = nil
		c.expiry.Reset(returnWait)
	}
}

// collect answers with all that the client has not confirmed.
func (c *Conn) collect(comeStraightBack bool) Answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := Answer{Close: c.closing}
	for _, msg := range c.queue {
		answer.Messages = append(answer.Messages, msg)
	}
	if comeStraightBack {
		c.answered = time.Now()
	} else {
		answer.PauseMs = pause.Milliseconds()
	}
	return answer
}
