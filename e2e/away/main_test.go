// Package away_test holds that a player who is on another page, or asleep, is told what they would miss.
package away_test

import (
	"testing"

	"siam/e2e/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

const (
	calls  = "#calls"
	online = "#room[data-link=online]"
)

var phone = browser.Device{Width: 360, Height: 640, Touch: true, ReducedMotion: true}

// standIns replace the browser's sound and vibration, and count their use in `used`.
// As on iOS, each page's sound stays locked until a tap on that page.
const standIns = `{
	window.used = { notes: 0, vibrations: 0, locks: 0 };
	let tapped = false;
	addEventListener("pointerdown", () => (tapped = true), true);
	window.AudioContext = class extends EventTarget {
		state = "suspended";
		currentTime = 0;
		async resume() {
			if (!tapped) return;
			this.state = "running";
			this.dispatchEvent(new Event("statechange"));
		}
	};
	const ramp = { setValueAtTime: () => ramp, exponentialRampToValueAtTime() {} };
	window.GainNode = class { gain = ramp; connect() {} };
	window.OscillatorNode = class { connect = (next) => next; start() { used.notes++; } stop() {} };
	navigator.vibrate = () => ++used.vibrations;
	navigator.audioSession = { type: "auto" };
	localStorage["siam.played"] = "1";
}`

// wakeLock is a stand-in for what browsers offer on https alone. They let go of the lock when the page is hidden.
const wakeLock = `navigator.wakeLock = {
	async request() {
		let held = ++used.locks;
		const release = async () => { used.locks -= held ? 1 : 0; held = 0; };
		document.addEventListener("visibilitychange", release, { once: true, capture: true });
		return { release };
	},
}`

// hideTab makes the page believe that its tab is hidden, in which a browser draws no frames.
const hideTab = `Object.defineProperty(document, "hidden", { value: true });
	window.requestAnimationFrame = () => 1;
	document.dispatchEvent(new Event("visibilitychange"))`

func person(t *testing.T, name string, device browser.Device) *browser.Page {
	p := browser.New(t, name, device)
	p.OnLoad(standIns)
	return p
}

// inspect holds a page to the standard of all: nothing for axe to find, and nothing wider than the screen.
func inspect(t *testing.T, p *browser.Page, name string) {
	t.Helper()
	p.Screenshot(name)
	for _, violation := range p.Violations() {
		t.Errorf("%s: %s", name, violation)
	}
	browser.WaitValue(p, p.Device.Width, `Math.max(document.documentElement.scrollWidth, innerWidth)`)
}
