//go:build !windows

package awake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// answerWait is how long systemd-inhibit gets to take its lock.
const answerWait = 10 * time.Second

func keep(ctx context.Context) (release func(), err error) {
	switch runtime.GOOS {
	case "darwin":
		return caffeinate()
	case "linux":
		return inhibit(ctx)
	}
	return nil, fmt.Errorf("siam knows no way to on %s", runtime.GOOS)
}

// caffeinate runs the program of that name, which ends when this process does.
func caffeinate() (release func(), err error) {
	return start(exec.Command("caffeinate", "-i", "-w", strconv.Itoa(os.Getpid())))
}

// inhibit runs cat under systemd-inhibit, which holds its lock for as long as
// cat runs. An echo from cat shows that the lock is held, and cat ends when
// this process closes its input or dies.
func inhibit(ctx context.Context) (release func(), err error) {
	cmd := exec.Command("systemd-inhibit", "--what=idle:sleep", "--who=Siam", "--why=A party is being hosted", "cat")
	var complaint strings.Builder
	cmd.Stderr = &complaint
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if release, err = start(cmd); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	stopWaiting := context.AfterFunc(ctx, func() { _ = out.Close() })
	_, _ = io.WriteString(in, "\n") // if this fails, so does the read
	_, err = out.Read(make([]byte, 1))
	if stopWaiting() && err == nil {
		return release, nil
	}
	release()
	if line, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n"); line != "" {
		return nil, fmt.Errorf("systemd-inhibit says %q", line)
	}
	return nil, errors.New("systemd-inhibit gave no answer")
}

// start runs a program in a session of its own, where it has no terminal on
// which to ask for a password, and can be stopped together with its children.
func start(cmd *exec.Cmd) (stop func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is not installed", cmd.Args[0])
	} else if err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended already
		_ = cmd.Wait()
	}, nil
}
