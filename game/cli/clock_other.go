//go:build !unix

package cli

import "time"

// processorTime is nil, the wall clock, where the system counts processor time too coarsely.
var processorTime func() time.Duration
