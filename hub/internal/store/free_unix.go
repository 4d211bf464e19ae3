//go:build unix

package store

import "golang.org/x/sys/unix"

// FreeSpace returns how many more bytes the disk of a folder takes from this user.
func FreeSpace(dir string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // the types differ between systems
}
