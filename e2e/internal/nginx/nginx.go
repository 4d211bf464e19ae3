// Package nginx runs a real nginx for one test, out of a temporary folder.
package nginx

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

// One process and no system path: it needs no privileges, and a kill leaves no worker behind.
const frame = `daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events { worker_connections 4096; }
http {
access_log off;
client_body_temp_path body;
proxy_temp_path proxy;
fastcgi_temp_path fastcgi;
scgi_temp_path scgi;
uwsgi_temp_path uwsgi;
%s
}
`

// Start runs nginx until the test ends. The settings are the inside of its http
// block, and make it listen on addr.
func Start(t testing.TB, addr, settings string) {
	t.Helper()
	path, err := tools.Find("nginx")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(file, fmt.Appendf(nil, frame, settings), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Daemon(t, server.Command(path, "-p", dir, "-c", file, "-e", "stderr"), addr)
}
