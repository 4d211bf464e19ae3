// Package hosting tests the server as a host meets it: its settings, its log
// and metrics, and the proxies in front of it.
package hosting

import (
	"testing"

	"siam/e2e/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }
