//go:build all && linux

package webkit_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

// person is someone at a WebKit during one story. Its methods fail the test when they cannot do their job.
type person struct {
	*session
	t    *testing.T
	name string
	hand *browser.Hand
}

func (s *session) person(t *testing.T, name string) person {
	p := person{s, t, name, &browser.Hand{}}
	t.Cleanup(func() {
		for _, fault := range s.proxy.takeFaults() {
			t.Errorf("%s's page: %s", name, fault)
		}
		if t.Failed() {
			p.screenshot("failed")
		}
	})
	return p
}

func (p person) do(path string, body any) {
	p.t.Helper()
	client.Check(p.t, p.call(http.MethodPost, path, body, nil))
}

func (p person) open(url string) {
	p.t.Helper()
	p.do("/url", client.Object{"url": browser.Insecure(url)})
}

// await evaluates an expression until done accepts its value. The expression reads its arguments as a and b.
// An error counts as "not yet", since the page may be between two documents.
func await[T any](p person, what string, done func(T) bool, expression string, args ...any) (value T) {
	p.t.Helper()
	script := client.Object{"script": "const [a, b] = arguments; return " + expression, "args": append([]any{}, args...)}
	var err error
	if !wait.Until(func() bool {
		value = *new(T)
		err = p.call(http.MethodPost, "/execute/sync", script, &value)
		return err == nil && done(value)
	}) {
		p.t.Fatalf("%s, waiting for %s: last saw %+v (%v)", p.name, what, value, err)
	}
	return value
}

func (p person) waitFor(expression string, args ...any) {
	p.t.Helper()
	await(p, fmt.Sprint(expression, args), func(ok bool) bool { return ok }, "Boolean("+expression+")", args...)
}

func (p person) read(expression string) string {
	p.t.Helper()
	return await(p, expression, func(text string) bool { return text != "" }, expression)
}

// see waits until a match of the selector is shown, and holds a text.
func (p person) see(selector, text string) {
	p.t.Helper()
	await(p, fmt.Sprintf("%q in %s", text, selector), func(texts []string) bool {
		return len(texts) > 0 && strings.Contains(strings.Join(texts, "\n"), text)
	}, browser.Visible+"(a).map(e => e.textContent)", selector)
}

func (p person) seePieces(pieces string) {
	p.t.Helper()
	p.waitFor(`document.querySelector(a).dataset.position.startsWith(b)`, board.Board+":not([data-pending])", pieces)
}

func (p person) centre(selector, text string) browser.Point {
	p.t.Helper()
	return await(p, "a way to press "+selector+" "+text, browser.AtRest(), browser.Locate+"(a, b)", selector, text).Point
}

// drag presses the mouse at the first point, and lets go at the last.
func (p person) drag(points ...browser.Point) {
	p.t.Helper()
	var actions []client.Object
	for i, at := range points {
		actions = append(actions, client.Object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y), "duration": 0})
		if i == 0 {
			actions = append(actions, client.Object{"type": "pointerDown", "button": 0})
		}
	}
	actions = append(actions, client.Object{"type": "pointerUp", "button": 0})
	p.do("/actions", client.Object{"actions": []client.Object{{"type": "pointer", "id": "mouse", "actions": actions}}})
}

func (p person) tapText(selector, text string) {
	p.t.Helper()
	at := p.centre(selector, text)
	p.hand.Tap(selector+text, at, func() { p.drag(at) })
}

func (p person) tap(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.tapText(selector, "")
	}
}

// fill taps a text field, and types in the place of what it holds.
func (p person) fill(selector, text string) {
	p.t.Helper()
	p.tap(selector)
	p.waitFor(`document.activeElement.matches(a) && !document.activeElement.select()`, selector)
	var keys []client.Object
	for _, key := range text {
		keys = append(keys, client.Object{"type": "keyDown", "value": string(key)}, client.Object{"type": "keyUp", "value": string(key)})
	}
	p.do("/actions", client.Object{"actions": []client.Object{{"type": "key", "id": "keyboard", "actions": keys}}})
	p.waitFor(`document.activeElement.value === a`, text)
}

// play makes a move by its taps, as soon as the board awaits one.
func (p person) play(move string) {
	p.t.Helper()
	p.see(board.Ready, "")
	p.tap(board.Presses(move)...)
}

// look checks that the page does not scroll sideways, and takes its picture.
func (p person) look(name string) {
	p.t.Helper()
	p.waitFor(`document.documentElement.scrollWidth <= innerWidth`)
	p.screenshot(name)
}

func (p person) screenshot(name string) {
	dir := os.Getenv("SIAM_TEST_SCREENSHOTS")
	if dir == "" {
		return
	}
	var png []byte
	file := filepath.Join(dir, fmt.Sprintf("webkit-%s-%s-%s.png", filepath.Base(p.t.Name()), name, p.name))
	// The driver sometimes never answers this, and goes on to answer all else.
	err := p.callWithin(4*time.Second, http.MethodGet, "/screenshot", nil, &png)
	if err == nil {
		err = errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(file, png, 0o644))
	}
	if err != nil {
		p.t.Logf("no screenshot: %v", err)
	}
}
