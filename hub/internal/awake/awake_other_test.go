//go:build !windows

package awake

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// standIn puts a shell script on PATH, ahead of any real program of that name.
// It returns a function that waits for the script's pid and arguments.
func standIn(t *testing.T, name, script string) func() (pid int, args string) {
	dir := t.TempDir()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho $$ \"$@\" >\"$0.call\"\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return func() (int, string) {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			if call, _ := os.ReadFile(path + ".call"); strings.HasSuffix(string(call), "\n") {
				first, args, _ := strings.Cut(strings.TrimSpace(string(call)), " ")
				pid, _ := strconv.Atoi(first)
				return pid, args
			}
		}
		t.Fatal(name, "was not run")
		return 0, ""
	}
}

func TestTheProgramRunsUntilItIsReleased(t *testing.T) {
	for _, c := range []struct {
		name, script, args string
		keep               func() (func(), error)
	}{
		{"caffeinate", "exec sleep 600", fmt.Sprint("-i -w ", os.Getpid()), caffeinate},
		{"systemd-inhibit", `shift 3; "$@"`, "--what=idle:sleep --who=Siam --why=A party is being hosted cat",
			func() (func(), error) { return inhibit(t.Context()) }},
	} {
		called := standIn(t, c.name, c.script)
		release, err := c.keep()
		if err != nil {
			t.Fatal(err)
		}
		pid, args := called()
		if err := syscall.Kill(pid, 0); err != nil || args != c.args {
			t.Errorf("%s %s: %v", c.name, args, err)
		}
		if release(); syscall.Kill(pid, 0) == nil {
			t.Errorf("%s outlives its release", c.name)
		}
	}
}

func TestAFailureNamesItsCause(t *testing.T) {
	want := func(ctx context.Context, cause string) {
		t.Helper()
		if _, err := inhibit(ctx); err == nil || err.Error() != cause {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	standIn(t, "systemd-inhibit", `printf 'Access denied\nmore\n' >&2; exit 1`)
	want(t.Context(), `systemd-inhibit says "Access denied"`)

	standIn(t, "systemd-inhibit", "sleep 600")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	want(ended, "systemd-inhibit gave no answer")

	t.Setenv("PATH", t.TempDir())
	want(t.Context(), "systemd-inhibit is not installed")
}
