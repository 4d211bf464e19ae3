// Package abuse tests that one looping client or one damaged room harms nobody else.
package abuse

import (
	"debug/buildinfo"
	"fmt"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// capOf is the most bytes that a server may have resident. The race detector takes several times what the program does.
func capOf(s *server.Server) int {
	build, err := buildinfo.ReadFile(s.Binary)
	if err == nil && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 2 << 30
	}
	return 1 << 30
}

// startCapped runs a server with the default limits, under the cap on memory.
// It believes the address that from gives a client.
func startCapped(t *testing.T, args ...string) *server.Server {
	t.Helper()
	s := server.Start(t, slices.Concat(args, []string{"-trusted-proxies", "127.0.0.1"})...)
	capMemory(t, s)
	return s
}

// capMemory kills the server's present run and fails the test if the run passes
// the cap. Call it again after a Restart. It needs Linux's /proc to see anything.
func capMemory(t *testing.T, s *server.Server) {
	memoryCap := capOf(s)
	run, stop, stopped := s.Process, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for last := false; !last && !run.Exited(); {
			select {
			case <-stop:
				last = true
			case <-time.After(50 * time.Millisecond):
			}
			if peak := peakMemory(run); peak > memoryCap {
				t.Errorf("the server took %d MiB of memory, and the cap is %d", peak>>20, memoryCap>>20)
				run.Kill()
			}
		}
	}()
	t.Cleanup(func() {
		close(stop)
		<-stopped
	})
}

// peakMemory is the most bytes that a process has had resident, or 0 if that is unknown.
func peakMemory(p *server.Process) (bytes int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(peak, &bytes)
	return bytes << 10
}

// from returns a client with no token, which the server takes to be at the nth of 254 addresses.
func from(s *server.Server, n int) client.Guest {
	return client.Guest{URL: s.URL, Header: http.Header{"X-Forwarded-For": {fmt.Sprintf("192.0.2.%d", n)}}}
}

// guestFrom is from with a new token.
func guestFrom(t *testing.T, s *server.Server, n int) client.Guest {
	t.Helper()
	return client.Must(from(s, n).Renew())(t)
}
