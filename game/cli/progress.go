package cli

import "time"

// progress tells standard error how long work is going, without flooding a log.
type progress struct {
	to   *printer
	last time.Time
}

func (c *command) progress() *progress { return &progress{c.stderr, time.Now()} }

func (p *progress) show(format string, args ...any) {
	if time.Since(p.last) >= 2*time.Second {
		p.to.printf(format+"\n", args...)
		p.last = time.Now()
	}
}
