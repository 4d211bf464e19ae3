package cli

import (
	"time"

	"siam/game/cli/command"
)

// progress tells standard error how long work is going, without flooding a log.
type progress struct {
	to   *command.Printer
	last time.Time
}

func newProgress(to *command.Printer) *progress { return &progress{to, time.Now()} }

func (p *progress) show(format string, args ...any) {
	if time.Since(p.last) >= 2*time.Second {
		p.to.Printf(format+"\n", args...)
		p.last = time.Now()
	}
}
