//go:build all

package storage

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestPlayResumesAfterTheDiskFills(t *testing.T) {
	const size = 1 << 20
	disk := t.TempDir()
	if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size=1m"); err != nil {
		t.Fatalf("mounting a small disk, which needs root: %v", err)
	}
	t.Cleanup(func() { client.Check(t, unix.Unmount(disk, unix.MNT_DETACH)) })
	ballast := filepath.Join(disk, "ballast")

	playThroughFault(t, server.StartWith(t, server.Config{Data: disk}), func() {
		if err := os.WriteFile(ballast, make([]byte, size), 0o600); !errors.Is(err, unix.ENOSPC) {
			t.Fatalf("filling the disk gives %v", err)
		}
		backup := filepath.Join(disk, "backup.db")
		wantRun(t, 1, "full", "backup", "-data", disk, backup)
		if _, err := os.Stat(backup); err == nil {
			t.Error("a backup that failed left a file")
		}
	}, func() { client.Check(t, os.Remove(ballast)) })
}
