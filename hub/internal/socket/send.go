package socket

import "nhooyr.io/websocket"

// Send queues a text message and never blocks. It keeps msg without copying, so
// one encoding serves a whole room and must not change afterwards.
//
// A full queue drops the connection rather than a message: a stream of diffs
// with a hole in it is worse than none.
func (c *Conn) Send(msg []byte) { c.send(msg, nil) }

// SendInTurn is Send for a message that goes to a crowd. The connection takes
// its turn at the group's few writers, and so holds up no Send to another.
// Each connection's messages keep their order, whichever way they are sent.
func (c *Conn) SendInTurn(msg []byte) { c.send(msg, &c.opts.Group.lane) }

func (c *Conn) send(msg []byte, lane *lane) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != open {
		return
	}
	if !c.queued.Add(len(msg), c.opts.QueueBytes) {
		c.drop("slow")
		return
	}
	c.queue = append(c.queue, msg)
	c.wakeWriter(lane)
}

// wakeWriter finds the connection a writer, in the lane if there is one, unless
// it has one already. The caller holds c.mu.
func (c *Conn) wakeWriter(lane *lane) {
	if c.writing {
		return
	}
	c.writing = true
	if lane != nil {
		lane.add(c)
	} else {
		go c.write()
	}
}

// write empties the queue, and then says goodbye if Close has been called.
// A write has no deadline of its own, which would cost a timer each time: one
// that stalls also holds up the next ping, and that ends the connection.
func (c *Conn) write() {
	c.mu.Lock()
	for len(c.queue) > 0 {
		batch, size := c.queue, c.queued.bytes
		c.queue = nil
		c.mu.Unlock()
		err := c.link.send(batch)
		c.mu.Lock()
		c.queued.Remove(size)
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
