package server

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"siam/e2e/internal/wait"
)

// Servers get ports below those that the system hands out by itself, so that no client
// takes one while its server restarts. Each has a twin, portCount higher.
const firstPort, portCount = 15000, 8500

// twins holds the listeners by which this process claims its ports from all other tests.
var twins sync.Map

// FreeAddr returns an unused loopback address, which no test is given again while this process lives.
func FreeAddr() (string, error) {
	listen := func(port int) (net.Listener, error) { return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)) }
	var err error
	for range 100 {
		var twin, l net.Listener
		port := firstPort + rand.N(portCount)
		if twin, err = listen(port + portCount); err != nil {
			continue
		}
		twins.Store(port, twin)
		if l, err = listen(port); err == nil {
			return l.Addr().String(), l.Close()
		}
	}
	return "", fmt.Errorf("finding a free port: %w", err)
}

// Output is what a process has printed so far. Any goroutine may read it.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Process is a running program.
type Process struct {
	Stdout, Stderr Output

	cmd    *exec.Cmd
	exited chan struct{}
	err    error // how it exited
}

// Spawn starts a program and waits until it is ready.
func Spawn(cmd *exec.Cmd, ready func(*Process) bool) (*Process, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.Stdout, &p.Stderr
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	if !wait.Until(func() bool { return p.Exited() || ready(p) }) || p.Exited() {
		p.Kill()
		return nil, fmt.Errorf("%s did not start (%s):\n%s%s", cmd, cmd.ProcessState, &p.Stdout, &p.Stderr)
	}
	return p, nil
}

// HasSpoken is how Spawn knows that siam is ready: it has printed its first line.
func HasSpoken(p *Process) bool { return strings.Contains(p.Stdout.String(), "\n") }

// Listening tells Spawn to wait for an address to take connections.
func Listening(addr string) func(*Process) bool {
	return func(*Process) bool {
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	}
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Signal sends a signal, such as SIGSTOP.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Kill ends the process as kill -9 does, and waits for it.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// Terminate asks the process to stop, and reports anything but a clean exit.
func (p *Process) Terminate() error {
	if err := p.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	if !wait.Until(p.Exited) {
		p.Kill()
		return errors.New("it ignored SIGTERM")
	}
	return p.err
}
