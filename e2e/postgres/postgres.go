//go:build all && linux

// Package postgres runs a throwaway PostgreSQL server for tests. It is built
// only with the tag "all", and is no part of the module's API.
package postgres

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Server is a PostgreSQL on loopback with one empty database. It ends with
// the test that started it.
type Server struct {
	// URL reaches the database.
	URL string
	// Addr is the host and port in URL.
	Addr string

	t       testing.TB
	bin     string
	dir     string
	user    *syscall.Credential // nil unless the tests run as root
	process *exec.Cmd
}

// Start makes a server and waits until it answers.
func Start(t testing.TB) *Server {
	t.Helper()
	return start(t, "initdb", "--username=siam", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
}

// start has a program fill a data folder, and runs a server on it.
func start(t testing.TB, program string, args ...string) *Server {
	t.Helper()
	s := &Server{t: t, bin: findPrograms(t)}
	// The test's own temporary folder is closed to other users.
	dir, err := os.MkdirTemp("", "siam-postgres")
	s.check(err)
	s.dir = dir
	t.Cleanup(func() {
		s.Crash()
		s.check(os.RemoveAll(dir))
	})
	if os.Geteuid() == 0 {
		s.becomeNobody()
	}
	if output, err := s.command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.Addr = free.Addr().String()
	s.check(free.Close())
	s.URL = "postgres://siam:secret@" + s.Addr + "/postgres?sslmode=disable"
	s.Resume()
	return s
}

func findPrograms(t testing.TB) string {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		// The other programs lie beside the file, and may have no links of their own.
		if initdb, err = filepath.EvalSymlinks(initdb); err == nil {
			return filepath.Dir(initdb)
		}
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(debian) == 0 {
		t.Fatal("PostgreSQL's initdb is not installed: install the postgresql package")
	}
	return filepath.Dir(debian[len(debian)-1])
}

// becomeNobody is needed because PostgreSQL refuses to run as root.
func (s *Server) becomeNobody() {
	nobody, err := user.Lookup("nobody")
	s.check(err)
	uid, err := strconv.Atoi(nobody.Uid)
	s.check(err)
	gid, err := strconv.Atoi(nobody.Gid)
	s.check(err)
	s.check(os.Chown(s.dir, uid, gid))
	s.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, program), append([]string{"-D", filepath.Join(s.dir, "data")}, args...)...)
	cmd.Dir = s.dir
	// The signal ends the server if the tests die with no time to clean up.
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.user, Pdeathsig: syscall.SIGQUIT}
	return cmd
}

// Resume starts a stopped server, and waits until it answers.
func (s *Server) Resume() {
	s.t.Helper()
	host, port, err := net.SplitHostPort(s.Addr)
	s.check(err)
	log, err := os.Create(filepath.Join(s.dir, "log"))
	s.check(err)
	defer func() { _ = log.Close() }()
	cmd := s.command("postgres", "-h", host, "-p", port, "-k", "")
	cmd.Stderr = log
	s.check(cmd.Start())
	s.process = cmd

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if conn, err := pgx.Connect(ctx, s.URL); err == nil {
			s.check(conn.Close(ctx))
			return
		}
	}
	said, _ := os.ReadFile(log.Name())
	s.t.Fatalf("PostgreSQL did not start:\n%s", said)
}

// Stop shuts the server down cleanly, cutting its clients off.
func (s *Server) Stop() { s.end(syscall.SIGINT) }

// Crash ends the server with no checkpoint, so that Resume has to recover.
func (s *Server) Crash() { s.end(syscall.SIGQUIT) }

func (s *Server) end(signal syscall.Signal) {
	if s.process != nil {
		s.check(s.process.Process.Signal(signal))
		_ = s.process.Wait()
		s.process = nil
	}
}

// Connect opens a connection that lasts until the test ends or the server stops.
func (s *Server) Connect() *pgx.Conn {
	s.t.Helper()
	conn, err := pgx.Connect(context.Background(), s.URL)
	s.check(err)
	s.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(fmt.Errorf("throwaway PostgreSQL: %w", err))
	}
}
