//go:build linux

package hosting

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// desktop is a Linux desktop whose browser notes what it is asked to open.
type desktop struct {
	t               *testing.T
	dir, data, addr string
}

func newDesktop(t *testing.T) desktop {
	d := desktop{t, t.TempDir(), filepath.Join(t.TempDir(), "data"), server.Addr(t)}
	client.Check(t, os.WriteFile(filepath.Join(d.dir, "browser"), []byte("#!/bin/sh\necho \"$1\" >>\"$0.log\"\n"), 0o700))
	return d
}

// doubleClick starts the program as a file manager does: by its path, with no terminal.
func (d desktop) doubleClick() *exec.Cmd {
	cmd := server.Command(client.Must(server.Binary())(d.t))
	cmd.SysProcAttr.Setsid = true
	cmd.Env = []string{"DISPLAY=:99", "BROWSER=" + filepath.Join(d.dir, "browser"), "TMPDIR=" + d.dir, "SIAM_DATA=" + d.data, "SIAM_ADDR=" + d.addr}
	client.Check(d.t, cmd.Start())
	d.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return cmd
}

// opened returns the nth thing that the browser was asked to open, from 1.
func (d desktop) opened(n int) string {
	var lines []string
	wait.For(d.t, "the browser to open", func() bool {
		log, _ := os.ReadFile(filepath.Join(d.dir, "browser.log"))
		lines = strings.SplitAfter(string(log), "\n")
		return len(lines) > n
	})
	return strings.TrimSpace(lines[n-1])
}

func TestADoubleClickOpensTheBrowserOnTheOneSiam(t *testing.T) {
	d := newDesktop(t)
	d.doubleClick()
	page := d.opened(1)
	client.Check(t, d.doubleClick().Wait())
	if again := d.opened(2); again != page || !strings.HasSuffix(page, "/start") {
		t.Fatalf("the clicks opened %s and %s", page, again)
	}
	host := browser.New(t, "the host", browser.Desktop)
	host.Go("http://" + d.addr + "/start")
	host.SeeText("#address", "siam.test")
	host.WaitFor(`document.querySelector("#qr").naturalWidth > 0`)
	host.Tap("#host")
	host.See("[name=title]")
}

func TestAnErrorAfterADoubleClickStaysOnTheScreen(t *testing.T) {
	d := newDesktop(t)
	client.Check(t, os.WriteFile(d.data, nil, 0o600))
	if d.doubleClick().Wait() == nil {
		t.Error("it started on a data folder that is a file")
	}
	if page := string(client.Must(os.ReadFile(d.opened(1)))(t)); !strings.Contains(page, "could not start") || !strings.Contains(page, d.data) {
		t.Errorf("the browser shows %s", page)
	}
}
