package socket

import (
	"strings"
	"time"

	"siam/hub/internal/metrics"
)

// Code tells the peer why its connection closes, and so whether to come back.
type Code int

// The close codes that the server sends.
const (
	GoingAway Code = 1001 // the server is stopping: come back
	Policy    Code = 1008 // the peer broke a limit
	Failed    Code = 1011 // a fault in the server: come back
	Restart   Code = 1012 // the room is moving or reloading: come back at once
	TryLater  Code = 1013 // the server is full or its store is away: come back later
	CutOff    Code = 4401 // the token has been revoked: stay away
	Barred    Code = 4403 // the room's maker keeps this guest out: stay away
	Gone      Code = 4404 // there is no such room any more: stay away
)

const (
	// closeWait bounds the flush and the closing handshake together.
	closeWait = 3 * time.Second
	// maxReason is what a close frame holds beside its code.
	maxReason = 123
)

// state only ever moves forward.
type state uint8

const (
	open    state = iota
	closing       // the queue is being flushed, and the close frame follows
	dead          // nothing more is written
)

// Close sends what is queued and then a close frame. It never blocks, and only
// the first call counts. A reason too long for the frame is shortened.
func (c *Conn) Close(code Code, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != open {
		return
	}
	c.state, c.code = closing, code
	c.reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")
	_ = c.link.SetDeadline(time.Now().Add(closeWait))
	c.wakeWriter(nil)
}

func (c *Conn) isOpen() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state == open
}

// drop gives up on an open connection and counts why. The caller holds c.mu.
func (c *Conn) drop(reason string) {
	if c.state == open {
		metrics.Dropped(reason)
		c.cut()
	}
}

// cut fails every read and write, now and later, without waiting for them.
// The caller holds c.mu.
func (c *Conn) cut() {
	c.state, c.queue = dead, nil
	_ = c.link.SetDeadline(time.Unix(1, 0))
}

// end releases the connection. The reader calls it, or the writer if there is no reader.
func (c *Conn) end(onClose func()) {
	c.mu.Lock()
	c.cut()
	if c.pinger != nil {
		c.pinger.Stop()
	}
	c.mu.Unlock()
	_ = c.ws.CloseNow()
	if onClose != nil {
		onClose()
	}
	c.ended.Do(func() {
		metrics.Connections(-1)
		c.opts.Group.remove(c)
	})
}
