// Package tools finds what the end-to-end tests need from outside Go: the
// project's folder, a browser, and scripts from npm.
package tools

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Root is the folder that holds go.mod, at or above the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("no go.mod here or above: run this inside Siam's source")
		}
		dir = filepath.Dir(dir)
	}
}

// Cache returns the path of a file in the project's .cache folder, which git ignores.
func Cache(name string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, ".cache")
	return filepath.Join(dir, name), os.MkdirAll(dir, 0o755)
}

// Chromium finds the browser: $SIAM_TEST_CHROMIUM, or Chromium or Chrome where they are usually installed.
func Chromium() (string, error) {
	if path := os.Getenv("SIAM_TEST_CHROMIUM"); path != "" {
		return exec.LookPath(path)
	}
	return Find("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`)
}

// MiniBrowser finds WebKitGTK's small browser, which comes with its WebDriver.
func MiniBrowser() (string, error) {
	debian, _ := filepath.Glob("/usr/lib/*/webkit*gtk-*/MiniBrowser")
	return Find(append([]string{"MiniBrowser"}, debian...)...)
}

// Find returns the first of these programs that is installed. It also looks in
// /usr/sbin, which is on root's PATH alone.
func Find(names ...string) (string, error) {
	for _, name := range names {
		for _, candidate := range []string{name, filepath.Join("/usr/sbin", name)} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("%s is not installed: `go run ./e2e/test` sets up what the tests need", names[0])
}
