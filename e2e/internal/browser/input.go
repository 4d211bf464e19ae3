package browser

import (
	"math"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a place in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Locate is a script function that finds where to press the first shown match that holds a text, or says what is in the way.
const Locate = `((selector, text) => {
	const e = ` + Visible + `(selector).find(e => e.textContent.includes(text));
	if (!e) return {obstacle: "nothing like it is shown"};
	// Until then its styles may move things, and its scripts may not listen. A page that is drawn, with a script held up, can be used after a while.
	const drawn = performance.getEntriesByName("first-contentful-paint").length > 0;
	if (document.readyState !== "complete" && !(drawn && performance.now() > 5000)) return {obstacle: "the page is loading"};
	if (e.matches(":disabled")) return {obstacle: "it is disabled"};
	e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
	const box = e.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
	const top = document.elementFromPoint(x, y);
	if (!e.contains(top) && top?.closest("label")?.control !== e) return {obstacle: "it is under " + top?.cloneNode().outerHTML};
	return {x, y};
})`

// Centre waits until an element could be pressed (shown, enabled, at rest and
// under nothing), and returns its middle.
func (p *Page) Centre(selector string) Point {
	p.t.Helper()
	return p.centre(selector, "")
}

func (p *Page) centre(selector, text string) Point {
	p.t.Helper()
	return poll(p, strings.TrimSpace("a way to press "+selector+" "+text), fill(Locate+"(%s, %s)", []any{selector, text}), AtRest()).Point
}

// Sighting is what Locate returns.
type Sighting struct {
	Point
	Obstacle string
}

// AtRest returns a check that accepts the second of two like sightings with nothing in the way.
func AtRest() func(Sighting) bool {
	last := Sighting{Obstacle: "not seen yet"}
	return func(now Sighting) bool {
		still := now == last
		last = now
		return still && now.Obstacle == ""
	}
}

// Tap presses an element with the device's finger or mouse.
func (p *Page) Tap(selector string) {
	p.t.Helper()
	p.TapText(selector, "")
}

// TapText presses the first match of the selector that contains a text.
func (p *Page) TapText(selector, text string) {
	p.t.Helper()
	for range 5 {
		at, misses := p.centre(selector, text), p.watch.missedTaps()
		p.hand.Tap(selector+text, at, func() {
			_, _ = try(p, chromedp.Evaluate[chromedp.Void](fill(aim+"(%s, %s)", []any{selector, text}))) // a page that is leaving needs no aim
			p.TapAt(at)
		})
		if p.watch.missedTaps() == misses {
			return
		}
	}
	p.t.Fatalf("%s: %s %s keeps moving away from the finger", p.Name, selector, text)
}

const missedTap, pressedButton, releasedButton = "a tap missed", "a button is pressed", "a button is released"

// aim is a script function that watches the next press. On a busy machine a page can
// change between the sighting and the press, where a person would see that and aim
// again. So a press that lands on something else is kept from the page, and reported.
// A button acts on release, so it must still be under the finger then.
const aim = `((selector, text) => {
	window.stopAiming?.();
	const listening = new AbortController(), options = {capture: true, passive: false, signal: listening.signal};
	window.stopAiming = () => listening.abort();
	let missed = false, button;
	const miss = () => { missed = true; console.debug("` + missedTap + `"); };
	for (const type of ["pointerdown", "touchstart", "mousedown", "pointerup", "touchend", "mouseup", "click"]) addEventListener(type, event => {
		if (!event.isTrusted) return;
		if (type === "pointerdown") {
			const hits = e => e.textContent.includes(text) && (e.contains(event.target) || event.target.closest("label")?.control === e);
			button = event.target.closest(".board, .controls, .reserve") ? null : event.target.closest("button");
			if (![...document.querySelectorAll(selector)].some(hits)) miss();
			else if (button) console.debug("` + pressedButton + `");
			else stopAiming();
		} else if (type === "pointerup" && !missed) {
			if (button && !button.contains(document.elementFromPoint(event.clientX, event.clientY))) return miss();
			console.debug("` + releasedButton + `");
			return stopAiming();
		}
		if (!missed) return;
		event.preventDefault();
		event.stopImmediatePropagation();
	}, options);
})`

// Hand remembers a person's last tap.
type Hand struct {
	what string
	at   Point
	when time.Time
}

// Tap is no quicker than a person in pressing a second thing at the same
// place, which a page would take for a double tap on the first.
func (h *Hand) Tap(what string, at Point, press func()) {
	const doubleTap, samePlace = 450 * time.Millisecond, 30
	if what != h.what && math.Hypot(at.X-h.at.X, at.Y-h.at.Y) < samePlace {
		time.Sleep(doubleTap - time.Since(h.when))
	}
	press()
	*h = Hand{what, at, time.Now()}
}

// TapAt presses a point.
func (p *Page) TapAt(at Point) {
	p.t.Helper()
	p.Press(at)
	p.Release(at)
}

// Drag presses at the first point, moves through the others, and lets go at the last.
func (p *Page) Drag(from Point, through ...Point) {
	p.t.Helper()
	const steps = 4
	p.Press(from)
	for _, to := range through {
		for i := 1.0; i <= steps; i++ {
			p.MoveTo(Point{from.X + (to.X-from.X)*i/steps, from.Y + (to.Y-from.Y)*i/steps})
		}
		from = to
	}
	p.Release(from)
}

// Press puts the finger or the mouse button down.
func (p *Page) Press(at Point) {
	p.t.Helper()
	if p.Device.Touch {
		p.touch("touchStart", &input.TouchPoint{X: at.X, Y: at.Y})
		return
	}
	p.mouse("mouseMoved", at, "none", 0)
	p.mouse("mousePressed", at, "left", 1)
}

// MoveTo moves a finger or mouse that is down.
func (p *Page) MoveTo(at Point) {
	p.t.Helper()
	if p.Device.Touch {
		p.touch("touchMove", &input.TouchPoint{X: at.X, Y: at.Y})
		return
	}
	p.mouse("mouseMoved", at, "left", 1)
}

// Release lifts the finger or the mouse button.
func (p *Page) Release(at Point) {
	p.t.Helper()
	if p.Device.Touch {
		p.touch("touchEnd")
		return
	}
	p.mouse("mouseReleased", at, "left", 0)
}

func (p *Page) touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
	p.t.Helper()
	Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (p *Page) mouse(kind input.DispatchMouseEventType, at Point, button input.MouseButton, buttons int64) {
	p.t.Helper()
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: button, Buttons: buttons, ClickCount: 1})
}

// Keys presses keys: letters, or constants of chromedp's kb package such as kb.Enter.
func (p *Page) Keys(keys string, options ...chromedp.KeyOption) {
	p.t.Helper()
	Do(p, chromedp.KeyEvent(keys, options...))
}

// Fill taps a text field and replaces what it holds.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	p.Tap(selector)
	p.WaitFor(`document.activeElement.matches(%s)`, selector)
	p.Run(`document.activeElement.select()`)
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

// Choose picks an option of a select element by its value.
func (p *Page) Choose(selector, value string) {
	p.t.Helper()
	p.Centre(selector)
	WaitValue(p, value, `(e => {
		e.value = %s;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return e.value;
	})(`+Visible+`(%s)[0])`, value, selector)
}

// Upload gives a file to a file input.
func (p *Page) Upload(selector, path string) {
	p.t.Helper()
	Do(p, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}
