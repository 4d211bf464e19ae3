// Package server builds and runs the real siam binary, for the end-to-end tests
// and the benchmark.
package server

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"siam/e2e/internal/tools"
)

// Binary is the path of siam: $SIAM_TEST_BINARY, or a build of the source as it stands.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("SIAM_TEST_BINARY"); path != "" {
		return path, nil
	}
	return Build("siam")
})

// Build compiles the server into the project's cache, with any flags for go build.
func Build(name string, flags ...string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path, err := tools.Cache(name)
	if err != nil {
		return "", err
	}
	root, err := tools.Root()
	if err != nil {
		return "", err
	}
	touchSources(root)

	// Several packages' tests may start at once.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	build := exec.Command("go", append(append([]string{"build", "-o", path}, flags...), ".")...)
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building siam: %w\n%s", err, out)
	}
	return path, nil
}

// touchSources lists the server's folders. go test notes what a test looks at,
// and so never answers from its cache after the server has changed.
func touchSources(root string) {
	for _, name := range []string{"go.mod", "main.go", "game", "hub", "static", "views"} {
		_ = filepath.WalkDir(filepath.Join(root, name), func(string, fs.DirEntry, error) error { return nil })
	}
}

// Command prepares a run of a program, free of any SIAM_ settings in this
// process's environment. On Linux it dies with this process.
func Command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "SIAM_") {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	if slices.Contains(args, "party") {
		cmd.Env = append(cmd.Env, "PATH=") // so that it finds no program to keep the test machine awake
	}
	dieWithParent(cmd)
	return cmd
}
