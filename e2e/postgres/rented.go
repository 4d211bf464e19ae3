//go:build all && linux

package postgres

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

// Exec runs statements, which end with semicolons, one by one as the superuser.
func (s *Server) Exec(script string) {
	s.t.Helper()
	conn := s.Connect()
	for statement := range strings.SplitSeq(script, ";") {
		_, err := conn.Exec(context.Background(), statement)
		s.check(err)
	}
	s.check(conn.Close(context.Background()))
}

// URLOf reaches another database of the server as another user.
func (s *Server) URLOf(user, database string) string {
	return "postgres://" + user + ":secret@" + s.Addr + "/" + database + "?sslmode=disable"
}

// Pool puts PgBouncer in transaction mode before a URL of the server, and returns
// the URL that leads through it. It has fewer sessions than its clients have
// connections, and hands them out in turn.
func (s *Server) Pool(url string) string {
	s.t.Helper()
	program, err := tools.Find("pgbouncer")
	s.check(err)
	host, port, err := net.SplitHostPort(s.Addr)
	s.check(err)
	addr := server.Addr(s.t)
	user, _, _ := strings.Cut(strings.TrimPrefix(url, "postgres://"), ":")
	settings := filepath.Join(s.dir, "pgbouncer.ini")
	s.check(os.WriteFile(settings, fmt.Appendf(nil, `[databases]
* = host=%s port=%s user=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 5
server_round_robin = 1
`, host, port, user, strings.TrimPrefix(addr, "127.0.0.1:")), 0o644))
	cmd := exec.Command(program, settings)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.user, Pdeathsig: syscall.SIGKILL}
	server.Daemon(s.t, cmd, addr)
	return strings.Replace(url, s.Addr, addr, 1)
}
