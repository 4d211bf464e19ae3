package browser

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/wait"
)

func TestMain(m *testing.M) { Main(m) }

// site serves one page everywhere, except under /missing and at /slow.css.
func site(t *testing.T, policy, body string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/missing") {
			http.NotFound(w, r)
			return
		}
		if r.URL.Path == "/slow.css" {
			time.Sleep(time.Second)
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, "input { margin-top: 200px }")
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		_, _ = io.WriteString(w, `<!doctype html><meta name="viewport" content="width=device-width">`+body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestPeopleHaveTheirOwnDevicesAndCookies(t *testing.T) {
	url := site(t, "", `<button onclick="this.textContent = event.pointerType">Go</button><input value="old">`)
	ada, bo := New(t, "Ada", Desktop), New(t, "Bo", Phone.In("it").Darkened())
	for page, want := range map[*Page]string{ada: "mouse 1280 en-GB false true false", bo: "touch 360 it true false false"} {
		page.Go(url)
		page.Tap("button")
		WaitValue(page, want, `[document.querySelector("button").textContent, innerWidth, navigator.language,
			matchMedia("(prefers-color-scheme: dark)").matches, matchMedia("(hover)").matches, isSecureContext].join(" ")`)
		page.Fill("input", "100%s né")
		WaitValue(page, "100%s né", `document.querySelector(%s).value`, "input")
	}

	ada.Run(`document.cookie = "who=ada"`)
	tab := ada.NewTab()
	tab.Go(url)
	WaitValue(tab, "who=ada", "document.cookie")
	WaitValue(bo, "", "document.cookie")
}

func TestATapWaitsUntilThePageHasLoaded(t *testing.T) {
	next := site(t, "", `<link rel="stylesheet" href="/slow.css"><input value="old">`)
	ada := New(t, "Ada", Desktop)
	ada.Go(site(t, "", ""))
	ada.Tolerate("another host")
	ada.Run(`location = %s`, Insecure(next))
	ada.Fill("input", "new")
	WaitValue(ada, "new", `document.querySelector("input").value`)
}

func TestATapThatMissesIsMadeAgain(t *testing.T) {
	// The page swaps its buttons at the very moment that the tap is aimed.
	url := site(t, "", `<div><button id="wrong" onclick="taps.push(id)">Go</button><button id="right" onclick="taps.push(id)">Go</button></div>
		<script>var taps = [], held;
		Object.defineProperty(window, "stopAiming", {get: () => held, set: f => { if (!held) right.after(wrong); held = f }})</script>`)
	for _, device := range []Device{Desktop, Phone} {
		ada := New(t, "Ada", device)
		ada.Go(url)
		ada.Tap("#right")
		WaitValue(ada, "right", "taps.join()")
	}
}

func TestATapOnAButtonThatMovesUnderTheFingerIsMadeAgain(t *testing.T) {
	url := site(t, "", `<div><button id="right" onclick="taps.push(id)">Go</button><button id="wrong" onclick="taps.push(id)">Go</button></div>
		<script>var taps = []; right.addEventListener("pointerdown", () => right.before(wrong), {once: true})</script>`)
	for _, device := range []Device{Desktop, Phone} {
		ada := New(t, "Ada", device)
		ada.Go(url)
		ada.Tap("#right")
		WaitValue(ada, "right", "taps.join()")
	}
}

func TestADeviceGoesOfflineAndSleeps(t *testing.T) {
	bo := New(t, "Bo", Phone)
	bo.OnLoad(`var seen = []; document.onvisibilitychange = () => seen.push(document.visibilityState)`)
	bo.Go(site(t, "", ""))
	for _, offline := range []bool{true, false} {
		bo.SetOffline(offline)
		WaitValue(bo, fmt.Sprint(!offline, !offline), `fetch("/").then(() => true, () => false).then(ok => ok + " " + navigator.onLine)`)
	}
	bo.Sleep()
	bo.Wake()
	WaitValue(bo, "hidden,visible", "seen.join()")
}

func TestFaultsAreNoticed(t *testing.T) {
	ada := New(t, "Ada", Desktop)
	ada.Go(site(t, "style-src 'self'", `<p style="color: red"><img src="/missing.png"><img src="http://other.test:1/">
		<script>console.error("logged"); Promise.reject(new Error("rejected")); throw new Error("thrown")</script>`))
	for _, want := range []string{"style-src", "missing.png", "another host", "logged", "rejected", "thrown"} {
		wait.For(t, "the fault "+want, func() bool { return strings.Contains(strings.Join(ada.watch.faults(), "\n"), want) })
	}
	ada.Tolerate("")
	if found := ada.Violations(); !slices.ContainsFunc(found, func(v string) bool { return strings.HasPrefix(v, "image-alt") }) {
		t.Errorf("axe-core missed the images without a text, and found %q", found)
	}
}
