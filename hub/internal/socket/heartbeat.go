package socket

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// Lag is the smoothed round trip of a ping, or zero before the first pong.
func (c *Conn) Lag() time.Duration { return time.Duration(c.lag.Load()) }

// startHeartbeat puts the first ping at a random moment, so that a crowd that
// arrives together is not pinged together. The caller holds c.mu.
func (c *Conn) startHeartbeat() {
	c.pinger = time.AfterFunc(rand.N(c.opts.Heartbeat), c.ping)
}

func (c *Conn) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), c.opts.Heartbeat)
	defer cancel()
	c.heard.Store(false)
	sent := time.Now()
	err := c.ws.Ping(ctx)
	trip := time.Since(sent)

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.state != open:
	case err == nil:
		c.smoothLag(trip)
		c.pinger.Reset(c.opts.Heartbeat)
	case !errors.Is(err, context.DeadlineExceeded):
		c.cut()
	case c.handling.Load() || c.heard.Load():
		// The pong may be waiting behind messages that the server is slow to take.
		c.pinger.Reset(0)
	default:
		c.drop("silent")
	}
}

func (c *Conn) smoothLag(trip time.Duration) {
	if old := c.Lag(); old != 0 {
		trip = (3*old + trip) / 4
	}
	c.lag.Store(int64(trip))
}
