//go:build !windows

package desktop

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

// DoubleClicked reports whether a file manager has started the program. Both kinds
// give no arguments and call it by its whole path.
func DoubleClicked() bool {
	if len(os.Args) != 1 || !filepath.IsAbs(os.Args[0]) {
		return false
	}
	if runtime.GOOS == "darwin" {
		// The Finder has a new Terminal window run the path, in the home folder.
		here, _ := os.Getwd()
		return os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && here == os.Getenv("HOME") && hasWindow()
	}
	// A service may inherit the display too, and a program that reads the output gives a pipe.
	isService := os.Getenv("SYSTEMD_EXEC_PID") == strconv.Itoa(os.Getpid()) && os.Getenv("GIO_LAUNCHED_DESKTOP_FILE") == ""
	out, err := os.Stdout.Stat()
	isRead := err == nil && out.Mode()&os.ModeNamedPipe != 0
	return os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" && !hasWindow() && !isService && !isRead
}

// hasWindow reports whether the program has a terminal.
func hasWindow() bool {
	terminal, err := os.Open("/dev/tty")
	return err == nil && terminal.Close() == nil
}
