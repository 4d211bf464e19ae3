//go:build all

package server

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"siam/e2e/internal/tools"
)

// Released returns the path of siam as of the commit in .ci/released. It is
// built from git's history once, and kept in the project's cache.
func Released(t testing.TB) string {
	t.Helper()
	path, err := released()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var released = sync.OnceValues(func() (string, error) {
	root, err := tools.Root()
	if err != nil {
		return "", err
	}
	named, err := os.ReadFile(filepath.Join(root, ".ci", "released"))
	if err != nil {
		return "", err
	}
	commit := strings.TrimSpace(string(named))
	path, err := tools.Cache("siam-" + commit)
	if err != nil {
		return "", err
	}
	// Several packages' tests may start at once.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, buildCommit(root, commit, path)
})

func buildCommit(root, commit, path string) error {
	source, err := os.MkdirTemp("", "siam-released")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(source) }()
	for _, line := range [][]string{
		{"git", "-C", root, "archive", "-o", filepath.Join(source, "source.tar"), commit},
		{"tar", "-xf", "source.tar"},
		// The user's GOFLAGS may ask for the race detector, and the release is not on trial.
		{"go", "build", "-race=false", "-buildvcs=false", "-o", path + ".part", "."},
	} {
		cmd := exec.Command(line[0], line[1:]...)
		cmd.Dir = source
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("building the released commit, which must be in this clone's history: %s: %w\n%s", cmd, err, bytes.TrimSpace(out))
		}
	}
	return os.Rename(path+".part", path)
}
