package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"siam/e2e/internal/tools"
)

// need is a Debian package, and the way to tell that it or its like is installed.
type need struct {
	name    string
	present func() bool
}

func program(name string) func() bool {
	return func() bool {
		_, err := tools.Find(name)
		return err == nil
	}
}

var (
	always = []need{{"chromium", func() bool {
		_, err := tools.Chromium()
		return err == nil
	}}}
	forAll = []need{
		{"nginx", program("nginx")},
		{"caddy", program("caddy")},
		{"firefox-esr", program("firefox-esr")},
		{"webkit2gtk-driver", program("WebKitWebDriver")},
		{"xvfb", program("Xvfb")},
		{"iproute2", program("ip")},
		{"pebble", program("pebble")},
		{"buildah", program("buildah")},
		{"pgbouncer", program("pgbouncer")},
		{"npm", program("npm")},
		{"postgresql", func() bool {
			versions, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
			return len(versions) > 0 || program("initdb")()
		}},
	}
)

func setUp(all bool) error {
	needs := always
	if all {
		needs = slices.Concat(always, forAll)
	}
	var missing []string
	for _, n := range needs {
		if !n.present() {
			missing = append(missing, n.name)
		}
	}
	if len(missing) > 0 {
		if err := install(missing); err != nil {
			return fmt.Errorf("install %s and try again ($SIAM_TEST_CHROMIUM can name a Chrome or Chromium): %w",
				strings.Join(missing, ", "), err)
		}
	}
	if _, err := tools.Axe(); err != nil {
		return err
	}
	if all && !hasNodeModules() {
		return run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	}
	return nil
}

func install(packages []string) error {
	if program("brew")() && slices.Equal(packages, []string{"chromium"}) && runtime.GOOS == "darwin" {
		return run("brew", "install", "--cask", "google-chrome")
	}
	if !program("apt-get")() {
		return errors.New("this command installs only with apt-get")
	}
	apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"}
	if os.Geteuid() != 0 {
		apt = append([]string{"sudo"}, apt...)
	}
	if err := run(apt[0], slices.Concat(apt[1:], []string{"update"})...); err != nil {
		return err
	}
	return run(apt[0], slices.Concat(apt[1:], []string{"install", "-y", "--no-install-recommends"}, packages)...)
}

// hasNodeModules reports whether npm has installed since the lock file last changed.
func hasNodeModules() bool {
	root, err := tools.Root()
	if err != nil {
		return false
	}
	lock, lockErr := os.Stat(filepath.Join(root, "package-lock.json"))
	installed, err := os.Stat(filepath.Join(root, "node_modules", ".package-lock.json"))
	return lockErr == nil && err == nil && !installed.ModTime().Before(lock.ModTime())
}

// hasCompiler reports whether the race detector can be built: it needs cgo everywhere but on macOS.
func hasCompiler() bool {
	cgo, _ := exec.Command("go", "env", "CGO_ENABLED").Output()
	return runtime.GOOS == "darwin" || strings.TrimSpace(string(cgo)) == "1"
}
