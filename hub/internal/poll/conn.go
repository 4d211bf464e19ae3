// Package poll is a live connection over plain HTTP, for clients that cannot
// open a WebSocket. The client fetches its messages by long polling, and posts
// its own. A Conn has the methods, limits and close codes of a socket.Conn, and
// knows as little of what the messages mean.
//
// Every answer is whole, so a proxy that buffers delays nothing. Both directions
// count their messages, so a request that is lost or repeated does no harm.
package poll

import (
	"sync"
	"time"

	"siam/hub/internal/metrics"
	"siam/hub/internal/socket"
)

const (
	// holdTime is how long a poll waits for a message. It is well within the
	// patience of proxies, and of a node that forwards the request.
	holdTime = 7 * time.Second
	// silenceLimit is how long a client may make no request before it is dropped.
	silenceLimit = 2 * holdTime
	// returnWait is how long a client gets to poll again after it has broken off
	// a poll, or to fetch its close code.
	returnWait = 3 * time.Second
	queueBytes = 512 << 10
)

// Conn is one client's connection. Any goroutine may call its methods.
// Whoever opens one must call Serve or Close.
type Conn struct {
	group *Group
	id    string
	owner Owner

	// handling is held during each callback, and guards what follows it.
	handling  sync.Mutex
	onMessage func([]byte)
	onClose   func()
	heard     int // how many of the client's messages have been handled

	mu       sync.Mutex // guards what follows
	queue    [][]byte   // what the client has not confirmed
	queued   socket.Backlog
	received int      // how many messages came before the queue
	closing  *Closing // what to say after the queue
	ended    bool
	held     chan struct{} // closed to end the poll that waits; nil if none does
	expiry   *time.Timer
	answered time.Time // when an answer left that the client follows at once with a poll
	lag      time.Duration
	probes   []func()
}

// Serve passes each of the client's messages to onMessage, in turn. onClose is
// called exactly once, after the last onMessage.
func (c *Conn) Serve(onMessage func([]byte), onClose func()) {
	c.handling.Lock()
	defer c.handling.Unlock()
	c.mu.Lock()
	ended := c.ended
	c.mu.Unlock()
	if ended {
		onClose()
		return
	}
	c.onMessage, c.onClose = onMessage, onClose
}

// Send queues a JSON message and never blocks. It keeps msg without copying.
// A full queue drops the connection rather than a message.
func (c *Conn) Send(msg []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.isOpen() {
		return
	}
	if !c.queued.Add(len(msg), queueBytes) {
		metrics.Dropped("slow")
		c.queue, c.closing = nil, &Closing{Code: dropped}
		c.expiry.Reset(0)
	} else {
		c.queue = append(c.queue, msg)
	}
	c.release()
}

// SendInTurn is Send: each poll has the HTTP server's goroutine to write with.
func (c *Conn) SendInTurn(msg []byte) { c.Send(msg) }

// Close lets the client fetch what is queued, and then the code. It never
// blocks, and only the first call counts.
func (c *Conn) Close(code socket.Code, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isOpen() {
		c.closing = &Closing{code, reason}
		c.expiry.Reset(returnWait)
		c.release()
	}
}

// Lag is the smoothed time from an answer to the next poll, or zero before the first.
func (c *Conn) Lag() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lag
}

// Probe asks the client for a sign of life, by ending the poll that waits. If
// another request comes, alive is called on that request's goroutine.
func (c *Conn) Probe(alive func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isOpen() {
		c.probes = append(c.probes, alive)
		c.release()
	}
}

// isOpen is called with c.mu held.
func (c *Conn) isOpen() bool { return c.closing == nil }

// release ends the poll that waits, if one does. The caller holds c.mu.
func (c *Conn) release() {
	if c.held != nil {
		close(c.held)
		c.held = nil
	}
}

// expire ends a connection whose client has not come back in time.
func (c *Conn) expire() {
	c.mu.Lock()
	if c.isOpen() {
		metrics.Dropped("silent")
	}
	c.mu.Unlock()
	c.end()
}

// end releases the connection. It waits for a running onMessage, and for onClose.
func (c *Conn) end() {
	c.Close(dropped, "")
	c.handling.Lock()
	defer c.handling.Unlock()
	c.mu.Lock()
	was := c.ended
	c.ended = true
	c.expiry.Stop()
	c.mu.Unlock()
	if was {
		return
	}
	if c.onClose != nil {
		c.onClose()
	}
	metrics.Connections(-1)
	c.group.remove(c)
}
