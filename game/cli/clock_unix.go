//go:build unix

package cli

import (
	"syscall"
	"time"
)

// processorTime keeps a timed match fair on a machine that has other work.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a wrong first argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
