// Package e2e tests the real binary, through its protocol and in real browsers.
package e2e

import (
	"testing"

	"siam/e2e/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }
