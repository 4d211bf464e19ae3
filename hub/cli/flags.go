package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// parse reads a command's flags, from the environment and then from args, and
// returns its operands, of which there must be one for each name. Flags may
// follow operands. Asked for help, it prints the usage and returns flag.ErrHelp.
func parse(flags *flag.FlagSet, args []string, t terminal, usage string, names ...string) ([]string, error) {
	flags.SetOutput(io.Discard)
	err := readEnvironment(flags)
	var operands []string
	for err == nil {
		if err = flags.Parse(args); err != nil || flags.NArg() == 0 {
			break
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		t.say("%s\n\nFlags, each also an environment variable (-rate-limit is SIAM_RATE_LIMIT):", usage)
		flags.SetOutput(t.out)
		flags.PrintDefaults()
		return nil, err
	case err != nil:
		return nil, wrongCall{err}
	case len(operands) < len(names):
		return nil, wrongCall{fmt.Errorf("%s is missing", names[len(operands)])}
	case len(operands) > len(names):
		return nil, wrongCall{fmt.Errorf("the argument %q is one too many", operands[len(names)])}
	}
	return operands, nil
}

func readEnvironment(flags *flag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(f *flag.Flag) {
		name := "SIAM_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		// SIAM_VERSION is a common name for an image's tag, and is no request.
		if value := os.Getenv(name); value != "" && f.Name != "version" {
			if err := flags.Set(f.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("invalid value %q for %s: %w", value, name, err))
			}
		}
	})
	return errors.Join(errs...)
}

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
