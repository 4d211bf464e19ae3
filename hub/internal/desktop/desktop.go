// Package desktop is for a program that was started without a terminal: it tells
// whether it was, opens the browser, and keeps an error on the screen.
package desktop

import (
	"bufio"
	"context"
	"fmt"
	"html"
	"io"
	"os"
	"os/exec"
	"runtime"
)

// Browse opens an address or a file in the user's browser. $BROWSER may name the program.
func Browse(target string) error {
	line := []string{"xdg-open"}
	switch {
	case os.Getenv("BROWSER") != "":
		line = []string{os.Getenv("BROWSER")}
	case runtime.GOOS == "darwin":
		line = []string{"open"}
	case runtime.GOOS == "windows":
		line = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	cmd := exec.Command(line[0], append(line[1:], target)...)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // it may last as long as the browser
	return nil
}

// Hold keeps an error where it can be read. A window that would close with the
// program waits for Enter. Where there is no window, the browser shows the error.
func Hold(ctx context.Context, failure error, in io.Reader, out io.Writer) {
	if !hasWindow() {
		_ = show(failure) // nothing is left to report that to
		return
	}
	_, _ = fmt.Fprintf(out, "Siam could not start: %v\n\nPress Enter to close this window.\n", failure)
	pressed := make(chan struct{})
	go func() {
		_, _ = bufio.NewReader(in).ReadString('\n')
		close(pressed)
	}()
	select {
	case <-pressed:
	case <-ctx.Done():
	}
}

func show(failure error) error {
	page, err := os.CreateTemp("", "siam-error-*.html")
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(page, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Siam</title><h1>Siam could not start</h1><p>%s</p>`,
		html.EscapeString(failure.Error()))
	if err := page.Close(); err != nil {
		return err
	}
	return Browse(page.Name())
}
