package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"siam/e2e/internal/wait"
)

// Page is one tab of one person's browser. Its methods fail the test when they
// cannot do their job, so they belong on the test's goroutine.
//
// Methods that take a script put each argument, as JSON, in the place of a %s.
type Page struct {
	Name   string
	Device Device

	t     testing.TB
	ctx   context.Context
	close func()
	watch *watch
	hand  Hand
}

func open(parent context.Context, t testing.TB, name string, device Device, options ...chromedp.ContextOption) *Page {
	t.Helper()
	p := &Page{Name: name, t: t, watch: newWatch()}
	p.ctx, p.close = chromedp.NewContext(parent, append(options, chromedp.WithListener(p.watch.see))...)
	t.Cleanup(func() {
		for _, fault := range p.watch.faults() {
			t.Errorf("%s's page: %s", name, fault)
		}
		if t.Failed() && p.ctx.Err() == nil {
			_ = p.screenshot(t.Name() + "-failed-" + name)
		}
		p.close()
	})
	// The tab lives as long as the context of its first action, so this one has no deadline.
	p.must("opening a tab", chromedp.Do(p.ctx))
	p.focus(true)
	p.Use(device)
	return p
}

// NewTab opens another tab of the same browser, with the same cookies.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	return open(p.ctx, p.t, p.Name+"'s other tab", p.Device)
}

// Close closes the tab. Closing a person's first tab closes their browser.
func (p *Page) Close() { p.close() }

// Go opens an address, with Host in the place of 127.0.0.1, and returns its HTTP status.
func (p *Page) Go(url string) int {
	p.t.Helper()
	url = Insecure(url)
	p.watch.visit(url)
	response, err := try(p, chromedp.NavigateResponse(url))
	p.must("opening "+url, err)
	if response == nil { // only the fragment changed
		return 0
	}
	return int(response.Status)
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	Do(p, chromedp.Reload())
}

// URL is the page's address.
func (p *Page) URL() string {
	p.t.Helper()
	return Eval[string](p, "location.href")
}

// Eval returns the value of a script, waiting for it if it is a promise.
func Eval[T any](p *Page, script string, args ...any) T {
	p.t.Helper()
	script = fill(script, args)
	value, err := try(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	p.must(fmt.Sprintf("running %.200s", script), err)
	return value
}

// Run runs a script for its effect.
func (p *Page) Run(script string, args ...any) {
	p.t.Helper()
	Eval[chromedp.Void](p, script, args...)
}

// Do runs any chromedp action.
func Do[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	value, err := try(p, action)
	p.must("driving the browser", err)
	return value
}

// Call sends any DevTools command.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := try(p, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
	p.must(command.Method, err)
	return result
}

// Context is the tab's chromedp context, for listening to its events.
func (p *Page) Context() context.Context { return p.ctx }

// Picture returns what the screen shows, as a PNG.
func (p *Page) Picture() []byte {
	p.t.Helper()
	return Do(p, chromedp.CaptureScreenshot())
}

// Screenshot saves NAME.png in the folder $SIAM_TEST_SCREENSHOTS, if that is set.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	p.must("taking a screenshot", p.screenshot(name))
}

func (p *Page) screenshot(name string) error {
	dir := os.Getenv("SIAM_TEST_SCREENSHOTS")
	if dir == "" {
		return nil
	}
	png, err := try(p, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, strings.ReplaceAll(name, "/", "-")+".png"), png, 0o644)
}

func try[T any](p *Page, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, wait.Patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (p *Page) must(doing string, err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("%s, %s: %v", p.Name, doing, err)
	}
}

func fill(script string, args []any) string {
	var filled strings.Builder
	for _, arg := range args {
		value, err := json.Marshal(arg)
		before, after, found := strings.Cut(script, "%s")
		if err != nil || !found {
			panic(fmt.Sprintf("browser: cannot put %v in the script %q", arg, script))
		}
		filled.WriteString(before + string(value))
		script = after
	}
	return filled.String() + script
}
