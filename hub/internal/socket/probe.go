package socket

import "context"

// Probe pings the peer, and calls alive from another goroutine if it answers
// within a heartbeat. It never blocks. Calls that come while a ping is out share
// the next one, so an answer is always to a ping that was sent after the call.
func (c *Conn) Probe(alive func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state != open {
		return
	}
	if c.probes = append(c.probes, alive); !c.probing {
		c.probing = true
		go c.probe()
	}
}

func (c *Conn) probe() {
	for {
		c.mu.Lock()
		waiting := c.probes
		c.probes, c.probing = nil, len(waiting) > 0
		c.mu.Unlock()
		if len(waiting) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), c.opts.Heartbeat)
		err := c.ws.Ping(ctx)
		cancel()
		if err == nil {
			for _, alive := range waiting {
				alive()
			}
		}
	}
}
