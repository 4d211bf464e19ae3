package server

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Config says how to run a server. The zero value is a plain one.
type Config struct {
	Binary string   // by default, the source as it stands
	Args   []string // flags, after a subcommand such as "party" if there is one
	Env    []string // NAME=value
	Wrap   []string // a command that executes the server, such as ip netns exec NAME
	Addr   string   // by default, a free port on loopback
	Data   string   // by default, a new folder
}

// Server is a siam that belongs to one test. Its Process is the latest run.
// Changes to its Config hold from the next Restart.
type Server struct {
	*Process
	Config
	URL string // http://Addr

	t       testing.TB
	earlier string // what earlier runs logged
}

// Start runs a server with these arguments until the test ends.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	return StartWith(t, Config{Args: args})
}

// StartWith runs a server until the test ends. A data race in it fails the
// test, and a test that fails shows its log.
func StartWith(t testing.TB, config Config) *Server {
	t.Helper()
	if config.Addr == "" {
		config.Addr = Addr(t)
	}
	if config.Data == "" {
		config.Data = t.TempDir()
	}
	s := &Server{Config: config, URL: "http://" + config.Addr, t: t}
	s.Restart()
	t.Cleanup(func() {
		s.Kill()
		log := s.Log()
		if strings.Contains(log, "WARNING: DATA RACE") {
			t.Errorf("the server has a data race:\n%s", log)
		} else if t.Failed() {
			t.Logf("the log of the server at %s ends:\n%s", s.Addr, tail(log))
		}
	})
	return s
}

// Addr is FreeAddr for a test.
func Addr(t testing.TB) string {
	t.Helper()
	addr, err := FreeAddr()
	if err != nil {
		t.Fatal(err)
	}
	return addr
}

// Restart kills the server if it still runs, and starts it on the same address and folder.
func (s *Server) Restart() {
	s.t.Helper()
	if s.Process != nil {
		s.Kill()
	}
	if s.Binary == "" {
		s.Binary = binary(s.t)
	}
	subcommand := 0
	if len(s.Args) > 0 && !strings.HasPrefix(s.Args[0], "-") {
		subcommand = 1
	}
	line := slices.Concat(s.Wrap, []string{s.Binary}, s.Args[:subcommand],
		[]string{"-addr", s.Addr, "-data", s.Data}, s.Args[subcommand:])
	cmd := Command(line[0], line[1:]...)
	cmd.Env = append(cmd.Env, s.Env...)
	process, err := Spawn(cmd, HasSpoken)
	if err != nil {
		s.t.Fatal(err)
	}
	if s.Process != nil {
		s.earlier = s.Log()
	}
	s.Process = process
}

// Stop shuts the server down gracefully, and fails the test unless it exits with 0.
func (s *Server) Stop() {
	s.t.Helper()
	if err := s.Terminate(); err != nil {
		s.t.Fatalf("stopping the server: %v", err)
	}
}

// Log is what every run so far has written to standard error.
func (s *Server) Log() string { return s.earlier + s.Stderr.String() }

// Run runs a siam command to its end.
func Run(t testing.TB, args ...string) (stdout, stderr string, exitCode int) {
	t.Helper()
	return RunBinary(t, binary(t), args...)
}

// RunBinary is Run with another build of siam.
func RunBinary(t testing.TB, path string, args ...string) (stdout, stderr string, exitCode int) {
	t.Helper()
	var out, errs strings.Builder
	cmd := Command(path, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// Daemon runs another program, such as a proxy, until the test ends. It waits for it to listen on addr.
func Daemon(t testing.TB, cmd *exec.Cmd, addr string) *Process {
	t.Helper()
	p, err := Spawn(cmd, Listening(addr))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("the log of %s ends:\n%s", cmd.Path, tail(p.Stderr.String()))
		}
	})
	return p
}

func tail(log string) string { return log[max(0, len(log)-6000):] }

func binary(t testing.TB) string {
	t.Helper()
	path, err := Binary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
