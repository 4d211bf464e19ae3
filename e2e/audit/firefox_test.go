//go:build all

package audit_test

import (
	"os/exec"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

func TestAShortGameIsPlayedAndReviewedInFirefox(t *testing.T) {
	firefox := client.Must(tools.Find("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"))(t)
	s := server.Start(t)
	if out, err := exec.CommandContext(t.Context(), "node", "firefox.js", firefox, browser.Insecure(s.URL)).CombinedOutput(); err != nil {
		t.Fatalf("firefox.js: %v\n%s", err, out)
	}
}
