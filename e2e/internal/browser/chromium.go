// Package browser plays people in a real Chromium. Each has a browser of their
// own, with its own cookies, and reaches the server on an insecure origin, as
// guests on a LAN do.
//
// A script error, a console error, a breach of the Content-Security-Policy, a
// missing asset or a request to another host fails the test.
package browser

import (
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"siam/e2e/internal/tools"
)

// Host stands for 127.0.0.1, as does any name under .test. Browsers trust
// localhost as they trust https, which would hide what plain http lacks.
const Host = "siam.test"

// Insecure puts Host in the place of 127.0.0.1.
func Insecure(url string) string { return strings.Replace(url, "//127.0.0.1", "//"+Host, 1) }

// Chromium is a running browser.
type Chromium struct {
	ctx  context.Context
	stop func()
}

var shared struct {
	sync.Once
	chromium *Chromium
	err      error
}

// Main is the TestMain of a package that calls New. It closes the Chromium that the tests share.
func Main(m *testing.M) {
	m.Run()
	if shared.chromium != nil {
		shared.chromium.stop()
	}
}

// New brings a person with a new browser, in the Chromium that all tests share.
func New(t testing.TB, name string, device Device) *Page {
	t.Helper()
	shared.Do(func() { shared.chromium, shared.err = launch() })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.chromium.New(t, name, device)
}

// Launch starts a Chromium for one test, which may need other flags or a network of its own.
func Launch(t testing.TB, options ...chromedp.ExecAllocatorOption) *Chromium {
	t.Helper()
	c, err := launch(options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.stop)
	return c
}

// New brings a person with a new browser, until the test ends.
func (c *Chromium) New(t testing.TB, name string, device Device) *Page {
	t.Helper()
	return open(c.ctx, t, name, device, chromedp.WithNewBrowserContext())
}

func launch(extra ...chromedp.ExecAllocatorOption) (*Chromium, error) {
	path, err := tools.Chromium()
	if err != nil {
		return nil, err
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.IgnoreCertErrors, // the tests' proxies sign their own certificates
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", "Translate,HttpsUpgrades,BackForwardCache,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
		chromedp.Flag("host-resolver-rules",
			"MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.*, EXCLUDE 10.*, EXCLUDE 172.*, EXCLUDE 192.168.*"),
		// A headless browser has no mouse unless it is told so. Touch emulation overrides this.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
	}, extra)
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	c := &Chromium{ctx: ctx, stop: func() { cancel(); free() }}
	if err := chromedp.Do(ctx); err != nil {
		c.stop()
		return nil, err
	}
	return c, nil
}
