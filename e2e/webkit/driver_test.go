//go:build all && linux

package webkit_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/tools"
	"siam/e2e/internal/wait"
)

// run starts a program, which ends with the test, as do its children.
func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	client.Check(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

// startScreen starts an X server, since WebKitGTK has no headless mode, and returns its display.
func startScreen(t *testing.T) string {
	t.Helper()
	xvfb := exec.Command(client.Must(tools.Find("Xvfb"))(t), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24")
	out := client.Must(xvfb.StdoutPipe())(t)
	run(t, xvfb)
	return ":" + strings.TrimSpace(client.Must(bufio.NewReader(out).ReadString('\n'))(t))
}

// session is one WebKit, with cookies of its own, driven by the WebDriver protocol.
type session struct {
	url   string
	proxy *proxy
}

// startSession opens a window at a place on the screen, from which only a server can be reached.
func startSession(t *testing.T, display, server string, left, width, height int) *session {
	t.Helper()
	free := client.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	port := free.Addr().(*net.TCPAddr).Port
	client.Check(t, free.Close())
	s := &session{url: fmt.Sprint("http://127.0.0.1:", port), proxy: startProxy(t, server)}
	driver := exec.Command(client.Must(tools.Find("WebKitWebDriver"))(t), fmt.Sprint("--port=", port))
	driver.Env = append(os.Environ(), "DISPLAY="+display, "GDK_BACKEND=x11", "LANGUAGE=en", "NO_AT_BRIDGE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING=1")
	run(t, driver)
	wait.For(t, "WebKitWebDriver to listen", func() bool { return s.call(http.MethodGet, "/status", nil, nil) == nil })

	var made struct{ SessionID string }
	client.Check(t, s.call(http.MethodPost, "/session", client.Object{"capabilities": client.Object{"alwaysMatch": client.Object{
		"proxy": client.Object{"proxyType": "manual", "httpProxy": s.proxy.address, "sslProxy": s.proxy.address},
		"webkitgtk:browserOptions": client.Object{
			"binary": client.Must(tools.MiniBrowser())(t),
			"args":   []string{"--automation"},
		},
	}}}, &made))
	s.url += "/session/" + made.SessionID
	t.Cleanup(func() { _ = s.call(http.MethodDelete, "", nil, nil) })
	client.Check(t, s.call(http.MethodPost, "/window/rect", client.Object{"x": left, "y": 0, "width": width, "height": height}, nil))
	return s
}

// call sends a command, and reads its value into result unless that is nil.
func (s *session) call(method, path string, body, result any) error {
	return s.callWithin(wait.Patience, method, path, body, result)
}

func (s *session) callWithin(patience time.Duration, method, path string, body, result any) error {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, &content)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s: %s", path, answer.Value)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}
