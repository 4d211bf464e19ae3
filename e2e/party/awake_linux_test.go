package party_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func TestAPartyKeepsTheMachineAwakeUntilItIsKilled(t *testing.T) {
	dir := t.TempDir()
	const standIn = "#!/bin/sh\n: >\"$0.lock\"; shift 3; \"$@\"; rm \"$0.lock\"\n"
	client.Check(t, os.WriteFile(filepath.Join(dir, "systemd-inhibit"), []byte(standIn), 0o700))
	locked := func() bool {
		_, err := os.Stat(filepath.Join(dir, "systemd-inhibit.lock"))
		return err == nil
	}
	s := server.StartWith(t, server.Config{Args: []string{"party"}, Env: []string{"PATH=" + dir + ":" + os.Getenv("PATH")}})
	says := func(line string) {
		wait.For(t, line, func() bool { return strings.Contains(s.Stdout.String(), "\n"+line+"\n") })
	}
	says("This machine stays awake during the party, but closing its lid still puts it to sleep.")
	equal(t, "the lock is held", locked(), true)
	s.Kill()
	wait.For(t, "the lock to be released", func() bool { return !locked() })

	s.Env = nil
	s.Restart()
	says("This machine cannot be kept awake (systemd-inhibit is not installed). Turn off sleep in its settings, and keep its lid open.")
	s.Stop()
}
