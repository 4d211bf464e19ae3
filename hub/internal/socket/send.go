package socket

import (
	"context"

	"nhooyr.io/websocket"
)

// Send queues a text message and never blocks. It keeps msg without copying, so
// one encoding serves a whole room and must not change afterwards.
//
// A full queue drops the connection rather than a message: a stream of diffs
// with a hole in it is worse than none.
func (c *Conn) Send(msg []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != open {
		return
	}
	if c.queued > 0 && c.queued+len(msg) > c.opts.QueueBytes {
		c.drop("slow")
		return
	}
	c.queue = append(c.queue, msg)
	c.queued += len(msg)
	c.wakeWriter()
}

// wakeWriter starts a writer unless one is running. The caller holds c.mu.
func (c *Conn) wakeWriter() {
	if !c.writing {
		c.writing = true
		go c.write()
	}
}

// write empties the queue, and then says goodbye if Close has been called.
// A write has no deadline of its own, which would cost a timer each time: one
// that stalls also holds up the next ping, and that ends the connection.
func (c *Conn) write() {
	c.mu.Lock()
	for len(c.queue) > 0 {
		batch := c.queue
		c.queue = nil
		c.mu.Unlock()
		size, err := c.writeBatch(batch)
		c.mu.Lock()
		c.queued -= size
		if err != nil {
			c.cut()
		}
	}
	c.writing = false
	state, served := c.state, c.served
	c.mu.Unlock()

	if state == closing {
		_ = c.ws.Close(websocket.StatusCode(c.code), c.reason)
	}
	if state != open && !served {
		c.end(nil)
	}
}

// writeBatch sends the messages with one system call, and returns their size.
func (c *Conn) writeBatch(batch [][]byte) (size int, err error) {
	c.link.hold()
	for _, msg := range batch {
		size += len(msg)
		if err == nil {
			err = c.ws.Write(context.Background(), websocket.MessageText, msg)
		}
	}
	if flushErr := c.link.release(); err == nil {
		err = flushErr
	}
	return size, err
}
