// Package awake asks the operating system not to go to sleep while it is idle.
// A request ends with this process, however that ends. The screen may still
// turn off, and closing the lid still puts a laptop to sleep.
package awake

import "context"

// Keep makes the request, and returns the function that withdraws it. The
// context bounds only the wait for the system's answer.
func Keep(ctx context.Context) (release func(), err error) { return keep(ctx) }
