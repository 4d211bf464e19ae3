//go:build all

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheScriptsUnitTestsPass(t *testing.T) {
	files, err := filepath.Glob("../static/test/*.test.js")
	if err != nil || len(files) == 0 {
		t.Fatalf("no tests found in static/test: %v", err)
	}
	node := exec.Command("node", append([]string{"--test"}, files...)...)
	node.Env = append(os.Environ(), "NO_COLOR=1")
	if out, err := node.CombinedOutput(); err != nil {
		t.Fatalf("node --test: %v\n%s", err, out)
	}
}
