// Package wait is how end-to-end tests wait: for a condition, never for a time.
package wait

import (
	"testing"
	"time"
)

// Patience bounds every wait. It is long because a busy machine is not a fault;
// a test that passes never spends it.
const Patience = 60 * time.Second

// Until reports whether the condition came to hold within Patience.
func Until(holds func() bool) bool {
	deadline := time.Now().Add(Patience)
	for pause := 5 * time.Millisecond; !holds(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// For fails the test unless the condition comes to hold.
func For(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !Until(holds) {
		t.Fatalf("gave up waiting for %s", what)
	}
}
