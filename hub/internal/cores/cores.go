// Package cores says how many processor cores the server has, and lets the system share them out.
package cores

import (
	"os"
	"runtime"
)

// spareThreads is enough for a move to find a free thread beside the engine and one other long task.
const spareThreads = 2

var count = runtime.GOMAXPROCS(0)

// Count returns the number of cores that the process may use.
func Count() int { return count }

// AddSpareThreads lets the process run more threads than it has cores. While all its
// threads are busy, Go has a move wait 10 ms or more at each of its steps, whereas the
// system soon makes room for a waking thread. A number that comes from GOMAXPROCS, or
// that a container's quota has lowered, is left as it is.
func AddSpareThreads() {
	if count == runtime.NumCPU() && os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(count + spareThreads)
	}
}
