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
	c.pinger = time.AfterFunc(rand.N(c.opts.Heartbeat), c.beat)
}

func (c *Conn) age() time.Duration { return time.Since(c.born) }

// beat pings a peer that has gone quiet. One that talks is plainly alive, and
// is pinged only to keep its lag fresh.
func (c *Conn) beat() {
	const lagLife = 4 // heartbeats
	now := c.age()
	quiet := now - time.Duration(c.heard.Load())
	c.mu.Lock()
	spared := c.state == open && quiet < c.opts.Heartbeat && c.ponged > 0 && now-c.ponged < lagLife*c.opts.Heartbeat
	if spared {
		c.pinger.Reset(c.opts.Heartbeat - quiet)
	}
	c.mu.Unlock()
	if !spared {
		c.ping()
	}
}

func (c *Conn) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), c.opts.Heartbeat)
	defer cancel()
	sent := c.age()
	err := c.ws.Ping(ctx)

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.state != open:
	case err == nil:
		c.ponged = c.age()
		c.lag.Store(int64(SmoothLag(c.Lag(), c.ponged-sent)))
		c.pinger.Reset(c.opts.Heartbeat)
	case !errors.Is(err, context.DeadlineExceeded):
		c.cut()
	case c.handling.Load() || time.Duration(c.heard.Load()) > sent:
		// The pong may be waiting behind messages that the server is slow to take.
		c.pinger.Reset(0)
	default:
		c.drop("silent")
	}
}

// SmoothLag returns a lag, which is zero at first, after one more round trip.
func SmoothLag(lag, trip time.Duration) time.Duration {
	if lag == 0 {
		return trip
	}
	return (3*lag + trip) / 4
}
