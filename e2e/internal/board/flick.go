package board

import (
	"time"

	"github.com/chromedp/cdproto/input"

	"siam/e2e/internal/browser"
)

// Stroke is a point of a gesture, reached some time after the one before.
type Stroke struct {
	To    browser.Point
	After time.Duration
}

// Flick plays an entry or a step by dragging the animal to its cell, resting
// there, and letting go with a flick toward its facing.
func Flick(p *browser.Page, move string) {
	m := mustParse(move)
	p.See(Ready)
	from, to := p.Centre(origin(m)), p.Centre(Cell(m.To().String()))
	way := []browser.Point{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}[onScreen(m.Facing(), flipped(p))]
	beyond := func(pixels float64) browser.Point {
		return browser.Point{X: to.X + way.X*pixels, Y: to.Y + way.Y*pixels}
	}
	const frame = 16 * time.Millisecond
	Gesture(p, from,
		Stroke{browser.Point{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}, 4 * frame},
		Stroke{to, 4 * frame},
		Stroke{beyond(14), 12 * frame},
		Stroke{beyond(32), frame})
}

// Gesture presses at a point, follows the strokes and lets go. The events carry
// their own times, so a busy machine doesn't change what the gesture means.
func Gesture(p *browser.Page, from browser.Point, strokes ...Stroke) {
	at := time.Now()
	for _, stroke := range strokes {
		at = at.Add(-stroke.After)
	}
	send := func(touch input.DispatchTouchEventType, mouse input.DispatchMouseEventType, to browser.Point) {
		stamp := input.TimeSinceEpoch(float64(at.UnixMicro()) / 1e6)
		points, buttons := []*input.TouchPoint{{X: to.X, Y: to.Y}}, int64(1)
		if touch == "touchEnd" {
			points, buttons = nil, 0
		}
		if p.Device.Touch {
			browser.Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: touch, TouchPoints: points, Timestamp: stamp})
			return
		}
		browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: mouse, X: to.X, Y: to.Y, Button: "left", Buttons: buttons, ClickCount: 1, Timestamp: stamp})
	}
	send("touchStart", "mousePressed", from)
	for _, stroke := range strokes {
		from, at = stroke.To, at.Add(stroke.After)
		send("touchMove", "mouseMoved", from)
	}
	send("touchEnd", "mouseReleased", from)
}
