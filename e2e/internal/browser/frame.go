package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"siam/e2e/internal/wait"
)

// LaunchBlockingCookies starts a Chromium whose settings deny every site its cookies
// and storage. It keeps frames in their page's process, where InFrame can reach them.
func LaunchBlockingCookies(t testing.TB) *Chromium {
	t.Helper()
	// Chromium's helpers may still write as it ends, which would fail the removal of a t.TempDir.
	profile, err := os.MkdirTemp("", "siam-profile")
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(profile) })
		err = os.Mkdir(filepath.Join(profile, "Default"), 0o700)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(profile, "Default", "Preferences"), []byte(`{"profile":{"default_content_setting_values":{"cookies":2}}}`), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Launch(t, chromedp.UserDataDir(profile), chromedp.Flag("disable-site-isolation-trials", true))
}

// InFrame waits until an expression, run in the page's first frame, gives a text that contains another.
func (p *Page) InFrame(want, expression string, args ...any) {
	p.t.Helper()
	expression = fill(expression, args)
	var got string
	if !wait.Until(func() bool {
		frames := Call(p, page.GetFrameTree, cdp.Empty{}).FrameTree.ChildFrames
		if len(frames) == 0 {
			return false
		}
		world := Call(p, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames[0].Frame.ID, WorldName: "test"})
		value := Call(p, runtime.Evaluate, runtime.EvaluateParams{Expression: "String(" + expression + ")", ContextID: world.ExecutionContextID})
		return json.Unmarshal(value.Result.Value, &got) == nil && strings.Contains(got, want)
	}) {
		p.must(fmt.Sprintf("waiting for %q from %s in the frame", want, expression), fmt.Errorf("last saw %q", got))
	}
}
