package cli

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
)

// dataFlag adds -data.
func dataFlag(flags *flag.FlagSet, dir *string) {
	flags.StringVar(dir, "data", defaultDataDir(), "the `folder` of the embedded database")
}

// defaultDataDir is a siam folder in the user's data directory, or in the
// working directory for a user who has no home.
func defaultDataDir() string {
	var dir string
	switch runtime.GOOS {
	case "windows":
		dir = os.Getenv("LocalAppData")
	case "darwin":
		dir, _ = os.UserConfigDir()
	default:
		dir = os.Getenv("XDG_DATA_HOME")
		if home, err := os.UserHomeDir(); !filepath.IsAbs(dir) && err == nil {
			dir = filepath.Join(home, ".local", "share")
		}
	}
	if dir == "" {
		return "siam-data"
	}
	return filepath.Join(dir, "siam")
}
